package dev.splitter.kafka;

import dev.splitter.rules.RuleSet;
import dev.splitter.rules.TopicNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** A connection to a Kafka cluster, for any number of threads. Whatever fails throws {@link KafkaFailure}. */
public final class KafkaCluster implements AutoCloseable {
    private static final int FIRST_ANSWER_MILLIS = 5_000;

    private final KafkaSettings settings;
    private final Admin admin;
    private final Topics topics;

    private KafkaCluster(KafkaSettings settings) {
        this.settings = settings;
        this.admin = settings.newAdmin();
        this.topics = new Topics(admin);
    }

    /** Connects, and fails within seconds if no broker answers. */
    public static KafkaCluster connect(KafkaSettings settings) {
        return connect(settings, new DescribeClusterOptions().timeoutMs(FIRST_ANSWER_MILLIS));
    }

    /** Waits as long as for any request: a JobManager that has just started may be too busy to log in quickly. */
    public static KafkaCluster connectPatiently(KafkaSettings settings) {
        return connect(settings, new DescribeClusterOptions());
    }

    private static KafkaCluster connect(KafkaSettings settings, DescribeClusterOptions wait) {
        KafkaCluster cluster = open(settings);
        try {
            KafkaFailure.await(cluster.admin.describeCluster(wait).nodes(), "log in to Kafka at " + settings);
            return cluster;
        } catch (KafkaFailure e) {
            cluster.close();
            if (e.kind() != KafkaFailure.Kind.UNREACHABLE) {
                throw e;
            }
            throw new KafkaFailure(
                    e.kind(),
                    "Cannot reach Kafka at " + settings
                            + ". Check the address and, for a secured broker, --command-config.");
        }
    }

    /** Connects at first use, for callers that outlast an outage. */
    public static KafkaCluster open(KafkaSettings settings) {
        return new KafkaCluster(settings);
    }

    public KafkaSettings settings() {
        return settings;
    }

    public Admin admin() {
        return admin;
    }

    public Topics topics() {
        return topics;
    }

    /** The names that have both a control and a status topic, sorted. */
    public List<String> splitterNames() {
        List<String> names = topics.names();
        Set<String> known = Set.copyOf(names);
        String suffix = TopicNames.control("");
        return names.stream()
                .filter(topic -> topic.endsWith(suffix))
                .map(topic -> topic.substring(0, topic.length() - suffix.length()))
                .filter(name -> known.contains(TopicNames.status(name)))
                .toList();
    }

    /** A client for one splitter, which need not exist yet. Close it after use. */
    public SplitterClient splitter(String name) {
        return new SplitterClient(this, name);
    }

    /** Looks, and changes nothing. {@code createAny} also allows new topics outside {@code <name>.*}. */
    public TopicPlan plan(RuleSet rules, boolean createAny) {
        return new TopicPlan(topics, rules, createAny, false);
    }

    /** Like {@link #plan}, for the job: its Kafka user must also have every permission that the rules need. */
    public TopicPlan planForJob(RuleSet rules, boolean createAny) {
        return new TopicPlan(topics, rules, createAny, true);
    }

    /** The newest committed events of these topics, oldest first: {@code limit} of them, or 128 MB at most. */
    public List<KafkaEvent> sample(List<String> topicNames, int limit) {
        List<TopicPartition> partitions = topics.partitions(topicNames);
        if (limit < 1 || partitions.isEmpty()) {
            return List.of();
        }
        Consumer<byte[], byte[]> consumer = settings.newConsumer(Map.of("fetch.max.wait.ms", 10));
        try {
            return new Sampler(consumer, limit).sample(partitions);
        } catch (KafkaException e) {
            throw KafkaFailure.of(e, "read " + String.join(", ", topicNames) + " (Read)");
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
