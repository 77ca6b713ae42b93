package dev.splitter.routing;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.splitter.condition.Condition;
import dev.splitter.condition.Condition.Relation;
import dev.splitter.condition.Operand;
import dev.splitter.json.JsonType;
import dev.splitter.json.JsonValue;
import dev.splitter.json.ValueSet;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Turns conditions into tests of whatever event the {@link Evaluation} is at. */
final class ConditionCompiler {
    /** In the worst case, every instruction of a pattern is tried on every byte. */
    private static final int REGEX_STEPS = 4;

    private static final int PART_STEPS = 4;

    private final Evaluation evaluation;
    private final OperandCompiler operands;

    ConditionCompiler(Evaluation evaluation) {
        this.evaluation = evaluation;
        operands = new OperandCompiler(evaluation);
    }

    Source source(Operand operand, Scope scope) {
        return operands.compile(operand, scope);
    }

    BooleanSupplier compile(Condition condition, Scope scope) {
        if (condition instanceof Condition.Constant constant) {
            return constant::value;
        }
        if (condition instanceof Condition.Not not) {
            BooleanSupplier inner = compile(not.condition(), scope);
            return () -> {
                evaluation.budget.spend(PART_STEPS);
                return !inner.getAsBoolean();
            };
        }
        if (condition instanceof Condition.And and) {
            return junction(and.children(), false, scope);
        }
        if (condition instanceof Condition.Or or) {
            return junction(or.children(), true, scope);
        }
        if (condition instanceof Condition.Comparison comparison) {
            return comparison(comparison.left(), comparison.relation(), comparison.right(), scope);
        }
        if (condition instanceof Condition.Between between) {
            BooleanSupplier low = comparison(between.subject(), Relation.GREATER_OR_EQUAL, between.low(), scope);
            BooleanSupplier high = comparison(between.subject(), Relation.LESS_OR_EQUAL, between.high(), scope);
            return () -> low.getAsBoolean() && high.getAsBoolean();
        }
        if (condition instanceof Condition.Quantified each) {
            Scope element = elementsOf(each.array(), scope);
            return quantified(each, scope, element, compile(each.body(), element));
        }
        return subjectTest(condition, scope);
    }

    private BooleanSupplier subjectTest(Condition condition, Scope scope) {
        Source subject = source((Operand) condition.children().get(0), scope);
        if (condition instanceof Condition.In in) {
            return membership(subject, in.values());
        }
        if (condition instanceof Condition.TextTest test) {
            Source part = source(test.part(), scope);
            return switch (test.operator()) {
                case STARTS_WITH -> () -> Strings.startsWith(subject.read(Types.STRING), part.read(Types.STRING));
                case ENDS_WITH -> () -> Strings.endsWith(subject.read(Types.STRING), part.read(Types.STRING));
                case CONTAINS -> contains(subject, part, elementsOf(test.subject(), scope));
            };
        }
        if (condition instanceof Condition.Matches matches) {
            return regex(subject, Pattern.compile(matches.regex()));
        }
        if (condition instanceof Condition.Within within) {
            AddressSet ranges = new AddressSet(within.ranges());
            return () -> ranges.contains(subject.read(Types.STRING));
        }
        if (condition instanceof Condition.Exists) {
            return () -> subject.peek().type() != JsonType.MISSING;
        }
        return () -> subject.peek().type() == JsonType.MISSING || subject.peek().type() == JsonType.NULL;
    }

    private BooleanSupplier junction(List<Condition> conditions, boolean decisive, Scope scope) {
        BooleanSupplier[] parts = new BooleanSupplier[conditions.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = compile(conditions.get(index), scope);
        }
        return () -> {
            evaluation.budget.spend((long) PART_STEPS * parts.length);
            for (BooleanSupplier part : parts) {
                if (part.getAsBoolean() == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }

    private BooleanSupplier comparison(Operand leftOperand, Relation relation, Operand rightOperand, Scope scope) {
        Source left = source(leftOperand, scope);
        Source right = source(rightOperand, scope);
        int leftTypes = Types.comparableWith(rightOperand);
        int rightTypes = Types.comparableWith(leftOperand);
        if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL) {
            boolean wanted = relation == Relation.EQUAL;
            return () -> evaluation.equality.equal(left.read(leftTypes), right.read(rightTypes)) == wanted;
        }
        boolean ifLess = relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL;
        boolean ifEqual = relation == Relation.LESS_OR_EQUAL || relation == Relation.GREATER_OR_EQUAL;
        return () -> {
            JsonValue first = left.read(leftTypes & Types.ORDERED);
            JsonValue second = right.read(rightTypes & Types.ORDERED);
            if (!first.isOrderedWith(second)) {
                return false;
            }
            int order = first.compare(second);
            return order == 0 ? ifEqual : (order < 0) == ifLess;
        };
    }

    private static BooleanSupplier membership(Source subject, List<Operand.Literal> literals) {
        ValueSet values = new ValueSet();
        int types = 0;
        for (Operand.Literal literal : literals) {
            values.add(OperandCompiler.valueOf(literal));
            types |= literal instanceof Operand.Null ? Types.of(JsonType.NULL) : Types.comparableWith(literal);
        }
        int usable = literals.isEmpty() ? Types.PRESENT : types;
        return () -> values.contains(subject.read(usable));
    }

    private BooleanSupplier contains(Source subject, Source part, Scope element) {
        Source current = new Source.Computed(evaluation, element, null, element.root::read);
        BooleanSupplier isPart = () -> evaluation.equality.equal(current.peek(), part.read(Types.PRESENT));
        return () -> {
            JsonValue value = subject.read(Types.STRING | Types.ARRAY);
            return value.type() == JsonType.ARRAY
                    ? Elements.find(evaluation, value, element, isPart, true)
                    : Strings.contains(value, part.read(Types.PRESENT), evaluation.budget);
        };
    }

    private BooleanSupplier regex(Source subject, Pattern pattern) {
        Matcher matcher = pattern.matcher("");
        evaluation.afterLargeEvent(() -> matcher.reset(""));
        long steps = (long) REGEX_STEPS * pattern.programSize();
        return () -> {
            JsonValue text = subject.read(Types.STRING);
            if (text.type() != JsonType.STRING) {
                return false;
            }
            evaluation.budget.spend(steps * (text.length() + 1L));
            return matcher.reset(text.text()).find();
        };
    }

    Scope elementsOf(Operand array, Scope scope) {
        Scope element = new Scope(Paths.label(array, scope) + "[]");
        evaluation.afterLargeEvent(element.root::clear);
        return element;
    }

    /** Afterwards the element's scope stands at the element that decided, or else at the last. */
    BooleanSupplier quantified(Condition.Quantified each, Scope scope, Scope element, BooleanSupplier body) {
        Source array = source(each.array(), scope);
        boolean any = each.quantifier() == Condition.Quantifier.ANY;
        return () -> {
            JsonValue value = array.read(Types.ARRAY);
            return value.type() == JsonType.ARRAY && Elements.find(evaluation, value, element, body, any) == any;
        };
    }
}
