package dev.splitter.routing;

import dev.splitter.format.Field;
import dev.splitter.format.FormatReader;
import dev.splitter.value.Value;
import dev.splitter.value.WorkBudget;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives an operand's value for the event at hand. There are just two kinds, so the JIT compiler inlines both into every
 * test.
 */
abstract sealed class CompiledOperand {
    /** The value, for a caller that does not read through its bytes. */
    abstract Value peek();

    /** The value, of whatever type. A field that has none of the given {@link TypeMasks} is counted. */
    abstract Value read(int usable);

    /**
     * This operand with its arrays and objects as JSON text, which is how they are compared and passed to functions.
     */
    abstract CompiledOperand asJson(FormatReader reader);

    /** The field that this operand is, if loading its scope finds it. */
    @Nullable
    Field field() {
        return null;
    }

    static final class Constant extends CompiledOperand {
        private final Value value;

        Constant(Value value) {
            this.value = value;
        }

        @Override
        Value peek() {
            return value;
        }

        @Override
        Value read(int usable) {
            return value;
        }

        @Override
        CompiledOperand asJson(FormatReader reader) {
            return this;
        }
    }

    /** Worked out when it is first asked for; it then stands until its scope advances. */
    static final class Computed extends CompiledOperand {
        /** What a test costs apart from the bytes that it reads. */
        private static final int STEPS = 16;

        private final Evaluation evaluation;
        private final WorkBudget budget;
        private final Scope scope;
        private final Consumer<Value> compute;
        private final @Nullable FieldCounts counts;
        private final @Nullable Field field;
        private final Value value;
        private long generation = -1;

        Computed(Evaluation evaluation, Scope scope, @Nullable FieldCounts counts, Consumer<Value> compute) {
            this(evaluation, scope, counts, compute, null);
        }

        private Computed(
                Evaluation evaluation,
                Scope scope,
                @Nullable FieldCounts counts,
                Consumer<Value> compute,
                @Nullable Field field) {
            this.field = field;
            this.evaluation = evaluation;
            this.scope = scope;
            this.counts = counts;
            this.compute = compute;
            budget = evaluation.budget;
            value = evaluation.newValue();
        }

        /** For a field of the scope's own tree. */
        static Computed of(Evaluation evaluation, Scope scope, @Nullable FieldCounts counts, Field field) {
            return new Computed(evaluation, scope, counts, field::read, field);
        }

        @Override
        @Nullable
        Field field() {
            return field;
        }

        @Override
        Value peek() {
            refresh();
            budget.spend(STEPS);
            return value;
        }

        @Override
        Value read(int usable) {
            refresh();
            budget.spend(STEPS + (long) value.length());
            if ((TypeMasks.of(value.type()) & usable) == 0) {
                evaluation.countUnusable(counts, value.type());
            }
            return value;
        }

        @Override
        CompiledOperand asJson(FormatReader reader) {
            return reader.equals(evaluation.json)
                    ? this
                    : new Computed(evaluation, scope, counts, result -> reader.toJson(peek(), result));
        }

        private void refresh() {
            if (generation != scope.generation()) {
                compute.accept(value);
                generation = scope.generation();
            }
        }
    }
}
