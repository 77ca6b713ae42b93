package dev.splitter.kafka;

import dev.splitter.kafka.StatusMessage.Acknowledgement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A splitter as its topics show it.
 *
 * @param live the newest accepted version; null before the first
 * @param subtasks the last word of each subtask, which is old unless the job runs
 * @param pending how many published versions have no verdict yet
 * @param lag source records not yet routed and committed; null where that is unknown
 * @param problem why it is stalled or halted
 */
public record SplitterStatus(
        String name,
        State state,
        @Nullable LiveRules live,
        List<Acknowledgement> subtasks,
        @Nullable RuleVersion lastRefusal,
        long pending,
        @Nullable Long lag,
        @Nullable String problem) {

    public enum State {
        RUNNING,
        /** Alive, but waiting for something that {@code problem} names. */
        STALLED,
        /** It stopped itself rather than leave a gap. */
        HALTED,
        /** No subtask has been heard of in the last seconds. */
        NOT_RUNNING
    }

    /** Records by branch name, then {@code unmatched} and {@code errors}, since the subtasks started. */
    public Map<String, Long> records() {
        Map<String, Long> total = new LinkedHashMap<>();
        subtasks.forEach(subtask -> subtask.records().forEach((name, count) -> total.merge(name, count, Long::sum)));
        return total;
    }

    public @Nullable String jobId() {
        return subtasks.isEmpty() ? null : subtasks.get(0).jobId();
    }
}
