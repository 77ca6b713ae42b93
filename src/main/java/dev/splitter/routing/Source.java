package dev.splitter.routing;

import dev.splitter.json.Budget;
import dev.splitter.json.JsonValue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A compiled operand. There are just two kinds, so the JIT compiler inlines both into every test. */
abstract sealed class Source {
    /** The value, for a caller that does not read through its bytes. */
    abstract JsonValue peek();

    /** The value, of whatever type. A field that has none of the given {@link Types} is counted. */
    abstract JsonValue read(int usable);

    static final class Constant extends Source {
        private final JsonValue value;

        Constant(JsonValue value) {
            this.value = value;
        }

        @Override
        JsonValue peek() {
            return value;
        }

        @Override
        JsonValue read(int usable) {
            return value;
        }
    }

    /** Worked out when it is first asked for; it then stands until its scope advances. */
    static final class Computed extends Source {
        /** What a test costs apart from the bytes that it reads. */
        private static final int STEPS = 16;

        private final Evaluation evaluation;
        private final Budget budget;
        private final Scope scope;
        private final Consumer<JsonValue> compute;
        private final @Nullable FieldCounts counts;
        private final JsonValue value;
        private long generation = -1;

        Computed(Evaluation evaluation, Scope scope, @Nullable FieldCounts counts, Consumer<JsonValue> compute) {
            this.evaluation = evaluation;
            this.scope = scope;
            this.counts = counts;
            this.compute = compute;
            budget = evaluation.budget;
            value = evaluation.newValue();
        }

        @Override
        JsonValue peek() {
            refresh();
            budget.spend(STEPS);
            return value;
        }

        @Override
        JsonValue read(int usable) {
            refresh();
            budget.spend(STEPS + (long) value.length());
            if ((Types.of(value.type()) & usable) == 0) {
                evaluation.countUnusable(counts, value.type());
            }
            return value;
        }

        private void refresh() {
            if (generation != scope.generation()) {
                compute.accept(value);
                generation = scope.generation();
            }
        }
    }
}
