package dev.splitter.routing;

import dev.splitter.condition.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition's result for one event.
 *
 * @param text the condition in the standard spelling, cut short if it is long
 * @param values the fields, calls and sums that the condition itself reads
 * @param children the parts of {@code and}, {@code or} and {@code not}, all evaluated. Under {@code any} and {@code
 *     all}, the body on the element that decided, or else on the last; that element is among the values.
 */
public record Trace(Condition condition, String text, Outcome outcome, List<Seen> values, List<Trace> children) {
    /**
     * An operand and its value.
     *
     * @param json null where it is missing; cut short with "..." if it is long
     */
    public record Seen(String text, @Nullable String json) {}
}
