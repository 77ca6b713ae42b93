package dev.splitter.routing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why an event goes where it does.
 *
 * @param destinations the mask that {@link Router#route} gives
 * @param branches every branch of the file; none where the event goes to errors
 */
public record Explanation(int destinations, @Nullable String errorReason, List<BranchResult> branches) {
    /**
     * Under first-match, a branch can hold and yet not be taken.
     *
     * @param trace null for a disabled branch
     */
    public record BranchResult(
            int index,
            String name,
            boolean enabled,
            boolean taken,
            @Nullable Trace trace) {}
}
