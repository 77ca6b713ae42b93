package dev.splitter.job.router;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.source.EventBatch;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.Progress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/**
 * Commits group offsets once the output before them is committed. The notice of a completed checkpoint does not show
 * that, since it also arrives when a sink's commit has just failed. Reaching the next snapshot does.
 */
final class ProgressRecorder implements AutoCloseable {
    /** Kafka forgets offsets that are not committed again for a week, as an idle partition's would be. */
    private static final Duration RENEWAL = Duration.ofMinutes(1);

    private final Map<TopicPartition, Long> routed = new HashMap<>();
    private final NavigableMap<Long, Map<TopicPartition, Long>> byCheckpoint = new TreeMap<>();
    private final Chore chore;
    private Map<TopicPartition, Long> completed = Map.of();
    private volatile Map<TopicPartition, Long> delivered = Map.of();

    ProgressRecorder(KafkaCluster cluster, JobPlan plan) {
        Progress progress = new Progress(cluster, plan.name());
        chore = new Chore("record progress", RENEWAL, () -> {
            if (!delivered.isEmpty()) {
                progress.record(delivered, plan.sourceIds());
            }
        });
    }

    void routed(EventBatch batch) {
        routed.put(batch.partition(), batch.nextOffset());
    }

    void snapshot(long checkpointId) {
        byCheckpoint.put(checkpointId, Map.copyOf(routed));
        if (!completed.equals(delivered)) {
            delivered = completed;
            chore.runSoon();
        }
    }

    void completed(long checkpointId) {
        NavigableMap<Long, Map<TopicPartition, Long>> covered = byCheckpoint.headMap(checkpointId, true);
        if (!covered.isEmpty()) {
            completed = covered.lastEntry().getValue();
            covered.clear();
        }
    }

    @Override
    public void close() {
        chore.close();
    }
}
