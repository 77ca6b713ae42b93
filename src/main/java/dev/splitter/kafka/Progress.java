package dev.splitter.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far a splitter has got in its sources, kept as a consumer group's offsets. It never runs ahead of the output. */
public final class Progress {
    private final KafkaCluster cluster;
    private final String group;

    public Progress(KafkaCluster cluster, String name) {
        this.cluster = cluster;
        this.group = group(name);
    }

    public static String group(String name) {
        return "splitter." + name;
    }

    /** Leaves out offsets that were recorded for an earlier topic of the same name. */
    public Map<TopicPartition, Long> read() {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        Map<String, String> topicIds = new HashMap<>();
        KafkaFailure.await(
                        cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
                        "read the offsets of group " + group + " (Describe, which comes with Read)")
                .forEach((partition, committed) -> {
                    if (committed != null
                            && (committed.metadata().isEmpty()
                                    || committed
                                            .metadata()
                                            .equals(topicIds.computeIfAbsent(partition.topic(), this::id)))) {
                        offsets.put(partition, committed.offset());
                    }
                });
        return offsets;
    }

    private String id(String topic) {
        return cluster.topics().id(topic).orElse("");
    }

    public void record(Map<TopicPartition, Long> offsets, Map<String, String> topicIds) {
        Map<TopicPartition, OffsetAndMetadata> request = new HashMap<>();
        offsets.forEach((partition, offset) ->
                request.put(partition, new OffsetAndMetadata(offset, topicIds.get(partition.topic()))));
        KafkaFailure.await(
                cluster.admin().alterConsumerGroupOffsets(group, request).all(),
                "commit offsets for group " + group + " (Read, on the group and the source)");
    }

    long lag(List<String> sources) {
        List<TopicPartition> partitions = cluster.topics().partitions(sources);
        Map<TopicPartition, Long> done = read();
        cluster.topics()
                .offsets(partitions, OffsetSpec.earliest())
                .forEach((partition, start) -> done.merge(partition, start, Math::max));
        return cluster.topics().offsets(partitions, OffsetSpec.latest()).entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - done.getOrDefault(end.getKey(), 0L)))
                .sum();
    }
}
