package dev.splitter.routing;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.splitter.condition.Condition;
import dev.splitter.condition.Condition.Relation;
import dev.splitter.condition.Operand;
import dev.splitter.routing.function.AddressSet;
import dev.splitter.routing.function.TextFunctions;
import dev.splitter.value.Value;
import dev.splitter.value.ValueSet;
import dev.splitter.value.ValueType;
import java.util.ArrayList;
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

    CompiledOperand operand(Operand operand, Scope scope) {
        return operands.compile(operand, scope);
    }

    /** For an operand that is used as a whole, even if it is an array or an object. */
    CompiledOperand operandAsJson(Operand operand, Scope scope) {
        return operands.compileAsJson(operand, scope);
    }

    BooleanSupplier compile(Condition condition, Scope scope) {
        if (condition instanceof Condition.Constant constant) {
            return constant::value;
        }
        if (condition instanceof Condition.Not not) {
            BooleanSupplier inner = compile(not.condition(), scope);
            return charged(1, scope, new Negation(inner));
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
            return new Junction(List.of(low, high), false);
        }
        if (condition instanceof Condition.Quantified each) {
            Scope element = elementsOf(each.array(), scope);
            return quantified(each, scope, element, compile(each.body(), element));
        }
        return subjectTest(condition, scope);
    }

    private BooleanSupplier subjectTest(Condition condition, Scope scope) {
        CompiledOperand subject = operand((Operand) condition.children().get(0), scope);
        if (condition instanceof Condition.In in) {
            return membership(subject, in.values());
        }
        if (condition instanceof Condition.TextTest test) {
            CompiledOperand part = operandAsJson(test.part(), scope);
            return switch (test.operator()) {
                case STARTS_WITH ->
                    PlainTests.text(
                            subject,
                            PlainTests.Place.START,
                            test.part(),
                            true,
                            () -> TextFunctions.startsWith(
                                    subject.read(TypeMasks.STRING), part.read(TypeMasks.STRING)));
                case ENDS_WITH ->
                    PlainTests.text(
                            subject,
                            PlainTests.Place.END,
                            test.part(),
                            true,
                            () -> TextFunctions.endsWith(subject.read(TypeMasks.STRING), part.read(TypeMasks.STRING)));
                case CONTAINS ->
                    PlainTests.element(
                            subject,
                            test.part(),
                            contains(subject, test.part(), part, elementsOf(test.subject(), scope)));
            };
        }
        if (condition instanceof Condition.Matches matches) {
            return regex(subject, Pattern.compile(matches.regex()));
        }
        if (condition instanceof Condition.Within within) {
            AddressSet ranges = new AddressSet(within.ranges());
            return () -> ranges.contains(subject.read(TypeMasks.STRING));
        }
        if (condition instanceof Condition.Exists) {
            return () -> subject.peek().type() != ValueType.MISSING;
        }
        return () ->
                subject.peek().type() == ValueType.MISSING || subject.peek().type() == ValueType.NULL;
    }

    private BooleanSupplier junction(List<Condition> conditions, boolean decisive, Scope scope) {
        List<BooleanSupplier> parts = new ArrayList<>();
        for (Condition condition : conditions) {
            parts.add(compile(condition, scope));
        }
        return charged(parts.size(), scope, new Junction(parts, decisive));
    }

    /** Outside any array a part runs once for an event, so the size of the rule file bounds its work. */
    private BooleanSupplier charged(int parts, Scope scope, BooleanSupplier test) {
        if (scope.equals(evaluation.scope)) {
            return test;
        }
        return () -> {
            evaluation.budget.spend((long) PART_STEPS * parts);
            return test.getAsBoolean();
        };
    }

    private BooleanSupplier comparison(Operand leftOperand, Relation relation, Operand rightOperand, Scope scope) {
        // No literal is an array or an object, so a comparison with one needs no JSON view.
        boolean scalar = leftOperand instanceof Operand.Literal || rightOperand instanceof Operand.Literal;
        CompiledOperand left = scalar ? operand(leftOperand, scope) : operandAsJson(leftOperand, scope);
        CompiledOperand right = scalar ? operand(rightOperand, scope) : operandAsJson(rightOperand, scope);
        int leftTypes = TypeMasks.comparableWith(rightOperand);
        int rightTypes = TypeMasks.comparableWith(leftOperand);
        return PlainTests.comparison(
                left, relation, rightOperand, compare(left, leftTypes, relation, right, rightTypes));
    }

    private BooleanSupplier compare(
            CompiledOperand left, int leftTypes, Relation relation, CompiledOperand right, int rightTypes) {
        if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL) {
            boolean wanted = relation == Relation.EQUAL;
            return () -> evaluation.json.equal(left.read(leftTypes), right.read(rightTypes)) == wanted;
        }
        return () -> {
            Value first = left.read(leftTypes & TypeMasks.ORDERED);
            Value second = right.read(rightTypes & TypeMasks.ORDERED);
            return first.isOrderedWith(second) && relation.holdsFor(first.compare(second));
        };
    }

    private static BooleanSupplier membership(CompiledOperand subject, List<Operand.Literal> literals) {
        ValueSet values = new ValueSet();
        int types = 0;
        for (Operand.Literal literal : literals) {
            values.add(OperandCompiler.valueOf(literal));
            types |= literal instanceof Operand.Null ? TypeMasks.of(ValueType.NULL) : TypeMasks.comparableWith(literal);
        }
        int usable = literals.isEmpty() ? TypeMasks.PRESENT : types;
        return PlainTests.membership(subject, literals, values, () -> values.contains(subject.read(usable)));
    }

    private BooleanSupplier contains(CompiledOperand subject, Operand sought, CompiledOperand part, Scope element) {
        CompiledOperand current = CompiledOperand.Computed.of(evaluation, element, null, element.fields.root());
        CompiledOperand view = current.asJson(element.reader);
        BooleanSupplier isPart = PlainTests.comparison(
                current,
                Relation.EQUAL,
                sought,
                () -> evaluation.json.equal(view.peek(), part.read(TypeMasks.PRESENT)));
        return () -> {
            Value value = subject.read(TypeMasks.STRING | TypeMasks.ARRAY);
            return value.type() == ValueType.ARRAY
                    ? ArrayElements.find(evaluation.budget, value, element, isPart, true)
                    : TextFunctions.contains(value, part.read(TypeMasks.PRESENT), evaluation.budget);
        };
    }

    private BooleanSupplier regex(CompiledOperand subject, Pattern pattern) {
        Matcher matcher = pattern.matcher("");
        evaluation.afterLargeEvent(() -> matcher.reset(""));
        long steps = (long) REGEX_STEPS * pattern.programSize();
        return () -> {
            Value text = subject.read(TypeMasks.STRING);
            if (text.type() != ValueType.STRING) {
                return false;
            }
            evaluation.budget.spend(steps * (text.length() + 1L));
            return matcher.reset(text.text()).find();
        };
    }

    Scope elementsOf(Operand array, Scope scope) {
        Scope element = new Scope(PathCompiler.label(array, scope) + "[]", evaluation.readerOf(array, scope));
        evaluation.afterLargeEvent(element.fields::clear);
        return element;
    }

    /** Afterwards the element's scope stands at the element that decided, or else at the last. */
    BooleanSupplier quantified(Condition.Quantified each, Scope scope, Scope element, BooleanSupplier body) {
        CompiledOperand array = operand(each.array(), scope);
        boolean any = each.quantifier() == Condition.Quantifier.ANY;
        return () -> {
            Value value = array.read(TypeMasks.ARRAY);
            return value.type() == ValueType.ARRAY
                    && ArrayElements.find(evaluation.budget, value, element, body, any) == any;
        };
    }
}
