package dev.splitter.kafka;

import dev.splitter.rules.TopicNames;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;

/** A splitter's control and status topics. */
public final class OwnTopics {
    /** Above the limit for rule files, so that a file that is too large gets a verdict that says so. */
    private static final int CONTROL_MESSAGE_BYTES = 4 << 20;

    /** Room for the largest rule file as a JSON string, in which a control character takes six bytes. */
    static final int STATUS_MESSAGE_BYTES = 16 << 20;

    private OwnTopics() {}

    /** Makes the two topics where they are missing, and refuses ones that would lose versions or verdicts. */
    public static void ensure(Topics topics, String name) {
        TopicFacts control = ensure(
                topics,
                TopicNames.control(name),
                Map.of(
                        "cleanup.policy", "delete",
                        "retention.ms", "-1",
                        "retention.bytes", "-1",
                        "max.message.bytes", String.valueOf(CONTROL_MESSAGE_BYTES)));
        require(control, !control.compacted(), "cleanup.policy=delete");
        TopicFacts status = ensureStatus(topics, name);
        require(status, !status.cleanupPolicy().contains("delete"), "cleanup.policy=compact");
    }

    /** Acknowledgements replace each other, so short segments keep the topic quick to read. */
    public static TopicFacts ensureStatus(Topics topics, String name) {
        return ensure(
                topics,
                TopicNames.status(name),
                Map.of(
                        "cleanup.policy", "compact",
                        "segment.ms", "600000",
                        "min.cleanable.dirty.ratio", "0.1",
                        "message.timestamp.type", "LogAppendTime",
                        "max.message.bytes", String.valueOf(STATUS_MESSAGE_BYTES)));
    }

    private static TopicFacts ensure(Topics topics, String topic, Map<String, String> config) {
        if (topics.id(topic).isEmpty()) {
            topics.create(new NewTopic(topic, Optional.of(1), Optional.empty()).configs(config));
        }
        TopicFacts facts = topics.facts(topic).orElseThrow(() -> Topics.missing(topic));
        require(facts, facts.partitions() == 1, "one partition");
        return facts;
    }

    private static void require(TopicFacts topic, boolean holds, String need) {
        if (!holds) {
            throw new KafkaFailure(
                    KafkaFailure.Kind.REFUSED,
                    "Topic " + topic.name() + " must have " + need
                            + ". Change that, or delete the topic and let Splitter create it.");
        }
    }
}
