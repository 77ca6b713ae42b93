package dev.splitter.routing;

import dev.splitter.condition.Condition;
import dev.splitter.json.BadEventException;
import java.util.function.BooleanSupplier;

/** One condition, compiled. Not for two threads. */
public final class ConditionMatcher {
    private final Evaluation evaluation = new Evaluation();
    private final BooleanSupplier test;

    private ConditionMatcher(Condition condition) {
        test = new ConditionCompiler(evaluation).compile(condition, evaluation.scope);
    }

    public static ConditionMatcher compile(Condition condition) {
        return new ConditionMatcher(condition);
    }

    /** False for an event that would go to errors. A tombstone is an event with no fields. */
    public boolean matches(Event event) {
        try {
            evaluation.start(event, false);
            return test.getAsBoolean();
        } catch (BadEventException bad) {
            return false;
        }
    }
}
