package dev.splitter.condition;

import java.util.List;

/** A node of the syntax tree: a condition, which holds or does not, or an operand, which has a value. */
public sealed interface Expression permits Condition, Operand {
    /** The nodes right below this one, left to right. The members of an {@code in} list are not among them. */
    default List<? extends Expression> children() {
        return List.of();
    }
}
