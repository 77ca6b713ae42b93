package dev.splitter.kafka;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.splitter.kafka.StatusMessage.Acknowledgement;
import dev.splitter.kafka.StatusMessage.Halt;
import dev.splitter.kafka.StatusMessage.Verdict;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a status topic's messages add up to. */
public final class StatusLog {
    private static final Logger LOG = LoggerFactory.getLogger(StatusLog.class);
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** More than Flink takes to stop all tasks once one has halted. */
    private static final long HALTING_MILLIS = 3_000;

    private record Update(String controlTopicId, long version) {}

    private final Map<Update, Verdict> verdicts = new LinkedHashMap<>();
    private final Map<String, Long> lastJudged = new HashMap<>();
    private final Map<Integer, Acknowledgement> bySubtask = new HashMap<>();
    private final Set<String> lostTransactions = new HashSet<>();
    private @Nullable Verdict newestAccepted;
    private @Nullable Halt halt;

    /** Adds the next message. One that is not the job's is passed over. */
    public void add(byte @Nullable [] json) {
        try {
            JsonNode message = json == null ? JSON.missingNode() : JSON.readTree(json);
            if (message.path("format").asInt() > StatusMessage.FORMAT) {
                throw new KafkaFailure(
                        KafkaFailure.Kind.REFUSED, "A newer Splitter wrote to the status topic. Upgrade this one.");
            }
            switch (message.path("type").asText()) {
                case Verdict.TYPE -> add(JSON.treeToValue(message, Verdict.class));
                case Acknowledgement.TYPE -> add(JSON.treeToValue(message, Acknowledgement.class));
                case Halt.TYPE -> add(JSON.treeToValue(message, Halt.class));
                default -> LOG.warn("Passing over a status message of unknown type");
            }
        } catch (IOException e) {
            LOG.warn("Passing over a status message that is not the job's JSON");
        }
    }

    /** The first verdict stands, so that a judge that outlives its job cannot overrule the next. */
    private void add(Verdict verdict) {
        if (verdicts.putIfAbsent(new Update(verdict.controlTopicId(), verdict.version()), verdict.withoutText())
                != null) {
            return;
        }
        lastJudged.merge(verdict.controlTopicId(), verdict.version(), Math::max);
        if (verdict.accepted() && verdict.text() != null) {
            newestAccepted = verdict;
        }
    }

    private void add(Acknowledgement acknowledgement) {
        bySubtask.merge(
                acknowledgement.subtask(),
                acknowledgement,
                (known, next) -> next.running() || next.startedAt() >= known.startedAt() ? next : known);
        // A job that halts completes no more checkpoints. A task that outlived its job can report a false halt.
        if (halt != null && acknowledgement.checkpointedAt() > halt.time() + HALTING_MILLIS) {
            halt = null;
        }
    }

    private void add(Halt next) {
        halt = next;
        if (next.lostTransaction() != null) {
            lostTransactions.add(next.lostTransaction());
        }
    }

    /** Whether a job has ever halted over this transaction. */
    public boolean isLost(String transaction) {
        return lostTransactions.contains(transaction);
    }

    /** The only verdict that keeps its text. */
    public Optional<Verdict> newestAccepted() {
        return Optional.ofNullable(newestAccepted);
    }

    public Optional<Verdict> verdict(String controlTopicId, long version) {
        return Optional.ofNullable(verdicts.get(new Update(controlTopicId, version)));
    }

    /** Oldest first, with those of earlier control topics. */
    public List<Verdict> verdicts() {
        return List.copyOf(verdicts.values());
    }

    /** The messages from which these verdicts would add up again. */
    public List<Verdict> verdictsToKeep() {
        Verdict live = newestAccepted;
        return verdicts.values().stream()
                .map(verdict -> live != null && verdict.equals(live.withoutText()) ? live : verdict)
                .toList();
    }

    /** The highest version with a verdict, or 0. That is also the offset of the next message to judge. */
    public long lastJudged(String controlTopicId) {
        return lastJudged.getOrDefault(controlTopicId, 0L);
    }

    /** The last word of each subtask of the job that spoke last. */
    public List<Acknowledgement> acknowledgements() {
        return bySubtask.values().stream()
                .max(Comparator.comparingLong(Acknowledgement::time))
                .map(last -> bySubtask.values().stream()
                        .filter(other ->
                                other.jobId().equals(last.jobId()) && other.parallelism() == last.parallelism())
                        .sorted(Comparator.comparingInt(Acknowledgement::subtask))
                        .toList())
                .orElse(List.of());
    }

    /** Why the job stopped itself, unless it has started since. */
    public Optional<Halt> halt() {
        // A subtask may start just after another has halted, but then its last word is that it has stopped.
        return Optional.ofNullable(halt)
                .filter(last -> bySubtask.values().stream()
                        .noneMatch(subtask -> subtask.running() && subtask.startedAt() > last.time()));
    }
}
