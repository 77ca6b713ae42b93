package dev.splitter.format.avro;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes one value. A plan is an array of steps, in which records are laid out flat. */
final class Step {
    /** Null where other plans pass the value: for an array, a map, a record that is not flat, and most unions. */
    final @Nullable Pass pass;

    final AvroType type;

    /** What is wanted of the value, if anything. */
    final @Nullable AvroField field;

    /** The fields that lead here from the plan's own value. */
    final List<String> path;

    /** The plans of the type's parts, or the record's own. Each is made when it is first needed, so types may recur. */
    final Step[] @Nullable [] plans;

    Step(@Nullable Pass pass, AvroType type, @Nullable AvroField field, List<String> path) {
        this.pass = pass;
        this.type = type;
        this.field = field;
        this.path = path;
        plans = new Step[type.kind == Kind.UNION ? type.parts.length : 1][];
    }

    boolean hasItems() {
        return type.kind == Kind.ARRAY || type.kind == Kind.MAP;
    }

    /** Whether this is a map of which some key is wanted. */
    boolean looksForKeys() {
        return type.kind == Kind.MAP && field != null && field.hasChildren();
    }
}
