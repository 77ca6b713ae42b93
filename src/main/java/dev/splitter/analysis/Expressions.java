package dev.splitter.analysis;

import dev.splitter.condition.ConditionPrinter;
import dev.splitter.condition.Expression;
import dev.splitter.condition.Operand;
import dev.splitter.rules.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Walks and shows syntax trees. */
final class Expressions {
    private Expressions() {}

    static String show(Expression expression) {
        return Wording.shorten(ConditionPrinter.print(expression));
    }

    /** The expression and all below it, left to right. */
    static Stream<Expression> nodes(Expression expression) {
        List<Expression> nodes = new ArrayList<>();
        collect(expression, nodes);
        return nodes.stream();
    }

    static Stream<Operand.Path> paths(Expression expression) {
        return nodes(expression).filter(Operand.Path.class::isInstance).map(Operand.Path.class::cast);
    }

    private static void collect(Expression expression, List<Expression> nodes) {
        nodes.add(expression);
        for (Expression child : expression.children()) {
            collect(child, nodes);
        }
    }
}
