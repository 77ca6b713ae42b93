package dev.splitter.condition;

import java.util.List;

/**
 * A test of an event. Spellings that mean the same share a node: {@code x not in [1]} is {@code Not(In)}, and a field
 * alone is its comparison with {@code true}.
 */
public sealed interface Condition extends Expression {
    record Constant(boolean value) implements Condition {}

    record Not(Condition condition) implements Condition {
        @Override
        public List<Condition> children() {
            return List.of(condition);
        }
    }

    record And(List<Condition> children) implements Condition {
        public And {
            children = List.copyOf(children);
        }
    }

    record Or(List<Condition> children) implements Condition {
        public Or {
            children = List.copyOf(children);
        }
    }

    record Comparison(Operand left, Relation relation, Operand right) implements Condition {
        @Override
        public List<Operand> children() {
            return List.of(left, right);
        }
    }

    record In(Operand subject, List<Operand.Literal> values) implements Condition {
        public In {
            values = List.copyOf(values);
        }

        @Override
        public List<Operand> children() {
            return List.of(subject);
        }
    }

    record Between(Operand subject, Operand low, Operand high) implements Condition {
        @Override
        public List<Operand> children() {
            return List.of(subject, low, high);
        }
    }

    /** {@code contains} also tests an array for an element. */
    record TextTest(Operand subject, TextOperator operator, Operand part) implements Condition {
        @Override
        public List<Operand> children() {
            return List.of(subject, part);
        }
    }

    record Matches(Operand subject, String regex) implements Condition {
        @Override
        public List<Operand> children() {
            return List.of(subject);
        }
    }

    record Within(Operand subject, List<AddressRange> ranges) implements Condition {
        public Within {
            ranges = List.copyOf(ranges);
        }

        @Override
        public List<Operand> children() {
            return List.of(subject);
        }
    }

    record Exists(Operand subject) implements Condition {
        @Override
        public List<Operand> children() {
            return List.of(subject);
        }
    }

    /** Null or missing. */
    record IsNull(Operand subject) implements Condition {
        @Override
        public List<Operand> children() {
            return List.of(subject);
        }
    }

    record Quantified(Quantifier quantifier, Operand array, Condition body) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(array, body);
        }
    }

    enum Relation {
        EQUAL("=="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">=");

        private final String symbol;

        Relation(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** Whether it holds between two values whose comparison gave this. */
        public boolean holdsFor(int order) {
            return switch (this) {
                case EQUAL -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case LESS_OR_EQUAL -> order <= 0;
                case GREATER -> order > 0;
                case GREATER_OR_EQUAL -> order >= 0;
            };
        }
    }

    enum TextOperator {
        CONTAINS,
        STARTS_WITH,
        ENDS_WITH
    }

    enum Quantifier {
        ANY,
        ALL
    }
}
