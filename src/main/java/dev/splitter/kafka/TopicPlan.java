package dev.splitter.kafka;

import dev.splitter.rules.Branch;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;

/** Holds a rule set against the cluster: what stands in its way, and which topics it still needs. */
public final class TopicPlan {
    private final Topics topics;
    private final RuleSet rules;
    private final boolean createAny;
    private final boolean asJob;
    private final List<TopicFacts> sources = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final List<NewTopic> toCreate = new ArrayList<>();

    /**
     * @param createAny also allows new topics outside {@code <name>.*}
     * @param asJob whether this is the job's Kafka user. What a publisher may not do says nothing of the job.
     */
    TopicPlan(Topics topics, RuleSet rules, boolean createAny, boolean asJob) {
        this.topics = topics;
        this.rules = rules;
        this.createAny = createAny;
        this.asJob = asJob;
        for (String source : rules.sources()) {
            noting(asJob || createAny, () -> checkSource(source));
        }
        for (Branch branch : rules.branches()) {
            if (branch.enabled()) {
                noting(
                        mustCreate(branch.topic()),
                        () -> checkDestination(branch.topic(), branch.partitions(), branch.retention()));
            }
        }
        String unmatched = rules.unmatchedTopic();
        if (unmatched != null) {
            noting(mustCreate(unmatched), () -> checkDestination(unmatched, null, null));
        }
        noting(mustCreate(rules.errorsTopic()), () -> checkDestination(rules.errorsTopic(), null, null));
    }

    /** Why the rules cannot run on this cluster. Empty if they can. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    public List<String> topicsToCreate() {
        return toCreate.stream().map(NewTopic::name).toList();
    }

    public void createTopics() {
        toCreate.forEach(topics::create);
    }

    /** Whether it falls to this user to create the topic, should it be missing. */
    private boolean mustCreate(String topic) {
        return asJob || (createAny && !TopicNames.isOwned(rules.name(), topic));
    }

    /** A broker that does not answer says nothing about the rules, so that failure passes through. */
    private void noting(boolean needsPermission, Runnable check) {
        try {
            check.run();
        } catch (KafkaFailure e) {
            if (e.kind() == KafkaFailure.Kind.UNREACHABLE) {
                throw e;
            }
            if (needsPermission || e.kind() != KafkaFailure.Kind.DENIED) {
                problems.add(e.getMessage());
            }
        }
    }

    private void checkSource(String topic) {
        Optional<TopicFacts> facts = topics.facts(topic);
        facts.ifPresent(sources::add);
        if (facts.isEmpty()) {
            problems.add("Source topic " + topic + " does not exist.");
        } else if (facts.get().compacted() && rules.tombstones() == null) {
            problems.add("Source topic " + topic + " is compacted, so say where its deletes go: "
                    + "add `tombstones: follow` or `tombstones: evaluate`.");
        }
    }

    private void checkDestination(String topic, @Nullable Integer partitions, @Nullable Duration retention) {
        Optional<TopicFacts> facts = topics.facts(topic);
        if (facts.isPresent() && asJob) {
            requireUsable(facts.get(), rules);
        } else if (facts.isPresent()) {
            requireKeepsErrors(facts.get(), rules);
        } else if (!createAny && !TopicNames.isOwned(rules.name(), topic)) {
            problems.add("Topic " + topic + " does not exist. Create it, or give --create-topics.");
        } else if (!sources.isEmpty()) {
            NewTopic newTopic = likeTheSources(topic, partitions, retention);
            topics.checkCreatable(newTopic);
            toCreate.add(newTopic);
        }
    }

    /** Throws unless the job can write to this destination of these rules. */
    public static void requireUsable(TopicFacts destination, RuleSet rules) {
        String topic = destination.name();
        if (!destination.writable()) {
            throw new KafkaFailure(
                    KafkaFailure.Kind.DENIED, "This Kafka user lacks the Write permission on topic " + topic + ".");
        }
        requireKeepsErrors(destination, rules);
    }

    private static void requireKeepsErrors(TopicFacts destination, RuleSet rules) {
        String topic = destination.name();
        if (topic.equals(rules.errorsTopic()) && destination.compacted()) {
            throw new KafkaFailure(
                    KafkaFailure.Kind.REFUSED,
                    "Topic " + topic + " is compacted and would lose errors. Choose another `errors` topic.");
        }
    }

    /** Where sources differ, the choice that loses nothing of any of them. */
    private NewTopic likeTheSources(String topic, @Nullable Integer partitions, @Nullable Duration retention) {
        boolean compact = !topic.equals(rules.errorsTopic()) && sources.stream().allMatch(TopicFacts::compacted);
        boolean expires = retention != null
                || sources.stream().allMatch(source -> source.cleanupPolicy().contains("delete"));
        long retentionMillis = retention != null
                ? retention.toMillis()
                : most(Comparator.comparingLong(TopicFacts::retention)).retention();
        int maxMessageBytes =
                most(Comparator.comparingInt(TopicFacts::maxMessageBytes)).maxMessageBytes();
        return new NewTopic(
                        topic,
                        partitions != null
                                ? partitions
                                : most(Comparator.comparingInt(TopicFacts::partitions))
                                        .partitions(),
                        most(Comparator.comparingInt(TopicFacts::replication)).replication())
                .configs(Map.of(
                        "cleanup.policy",
                        !compact ? "delete" : expires ? "compact,delete" : "compact",
                        "retention.ms",
                        String.valueOf(retentionMillis == Long.MAX_VALUE ? -1 : retentionMillis),
                        "max.message.bytes",
                        String.valueOf(maxMessageBytes),
                        // A broker's default of LogAppendTime would overwrite the events' timestamps.
                        "message.timestamp.type",
                        "CreateTime"));
    }

    private TopicFacts most(Comparator<TopicFacts> order) {
        return sources.stream().max(order).orElseThrow();
    }
}
