package dev.splitter.job.plan;

import dev.splitter.kafka.KafkaSettings;
import java.io.Serializable;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * One submission of a splitter.
 *
 * @param sourceIds each source topic's id, by name
 * @param sourcePartitions how many the sources had together at submission
 * @param acceptedGaps where each source partition began when {@code --accept-gap} was given; else empty
 * @param lineage names this run and its restores, if it starts without state
 */
public record JobPlan(
        String name,
        KafkaSettings kafka,
        Map<String, String> sourceIds,
        int sourcePartitions,
        boolean exactlyOnce,
        boolean createTopics,
        Map<TopicPartition, Long> acceptedGaps,
        String lineage)
        implements Serializable {

    public boolean acceptsGaps() {
        return !acceptedGaps.isEmpty();
    }
}
