package dev.splitter.routing;

import dev.splitter.json.JsonValue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A compiled operand. Its value is worked out when it is first asked for, and stands until its scope advances. */
final class Source {
    /** What a test costs apart from the bytes that it reads. */
    private static final int STEPS = 16;

    private final Evaluation evaluation;
    private final Scope scope;
    private final Consumer<JsonValue> compute;
    private final @Nullable FieldCounts counts;
    private final JsonValue value;
    private long generation = -1;

    Source(Evaluation evaluation, Scope scope, @Nullable FieldCounts counts, Consumer<JsonValue> compute) {
        this(evaluation, scope, counts, compute, evaluation.newValue());
    }

    private Source(
            Evaluation evaluation,
            Scope scope,
            @Nullable FieldCounts counts,
            Consumer<JsonValue> compute,
            JsonValue value) {
        this.evaluation = evaluation;
        this.scope = scope;
        this.counts = counts;
        this.compute = compute;
        this.value = value;
    }

    /** A source whose scope never advances. */
    static Source constant(Evaluation evaluation, Scope still, JsonValue value) {
        return new Source(evaluation, still, null, unchanged -> {}, value);
    }

    /** The value, for a caller that does not read through its bytes or pays for that itself. */
    JsonValue peek() {
        if (generation != scope.generation()) {
            compute.accept(value);
            generation = scope.generation();
        }
        evaluation.budget.spend(STEPS);
        return value;
    }

    /** The value, of whatever type. A field that has none of the given {@link Types} is counted. */
    JsonValue read(int usable) {
        JsonValue found = peek();
        evaluation.budget.spend(found.length());
        if ((Types.of(found.type()) & usable) == 0) {
            evaluation.countUnusable(counts, found.type());
        }
        return found;
    }
}
