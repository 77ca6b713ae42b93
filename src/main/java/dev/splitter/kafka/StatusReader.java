package dev.splitter.kafka;

import dev.splitter.rules.TopicNames;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Keeps up with a status topic, reading each message once. For one thread at a time. */
public final class StatusReader implements AutoCloseable {
    private final KafkaCluster cluster;
    private final String topic;
    private String topicId = "";
    private StatusLog log = new StatusLog();
    private @Nullable TopicTail tail;

    public StatusReader(KafkaCluster cluster, String name) {
        this.cluster = cluster;
        this.topic = TopicNames.status(name);
    }

    /** All that the topic holds now. It is another log once the topic was deleted, and empty without a topic. */
    public StatusLog read() {
        String currentId = cluster.topics().id(topic).orElse("");
        if (!currentId.equals(topicId)) {
            close();
            topicId = currentId;
            log = new StatusLog();
        }
        if (!topicId.isEmpty()) {
            if (tail == null) {
                tail = new TopicTail(cluster.settings(), topic, 0, Duration.ofMillis(20));
            }
            tail.readTo(end(cluster.topics(), topic), message -> log.add(message.value()));
        }
        return log;
    }

    /** The offset after the last message of a topic of one partition. */
    public static long end(Topics topics, String topic) {
        TopicPartition partition = new TopicPartition(topic, 0);
        return topics.offsets(List.of(partition), OffsetSpec.latest()).getOrDefault(partition, 0L);
    }

    @Override
    public void close() {
        if (tail != null) {
            tail.close();
            tail = null;
        }
    }
}
