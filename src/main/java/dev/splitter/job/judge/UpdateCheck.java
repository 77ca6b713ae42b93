package dev.splitter.job.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.RuleUpdate;
import dev.splitter.kafka.StatusMessage.Verdict;
import dev.splitter.kafka.TopicPlan;
import dev.splitter.routing.RuleValidator;
import dev.splitter.routing.Validation;
import dev.splitter.rules.RuleSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decides on one control message, and creates the topics of one that it accepts.
 *
 * @param sources what the job reads; null before the first version settles that
 */
public record UpdateCheck(
        KafkaCluster cluster, String name, @Nullable Set<String> sources, boolean createTopics) {
    private static final int MAX_REASONS = 50;
    private static final int MAX_REASON_LENGTH = 2_000;

    /** Throws where Kafka does not answer: that is a reason to try again, never to refuse. */
    Verdict decide(String controlTopicId, ConsumerRecord<byte[], byte[]> update, @Nullable Verdict newestAccepted) {
        long version = update.offset() + 1;
        long newest = newestAccepted == null ? 0 : newestAccepted.version();
        String expected = RuleUpdate.header(update, RuleUpdate.IF_VERSION);
        boolean conflict = expected != null && !expected.strip().equals(String.valueOf(newest));
        List<String> reasons = conflict
                ? List.of(
                        "It was made for version " + expected + ", but the newest accepted version is " + newest + ".")
                : reasonsAgainst(version, update.value());
        // Verdicts are ordered by this time, even where the last judge's clock was ahead.
        long now = Math.max(System.currentTimeMillis(), newestAccepted == null ? 0 : newestAccepted.judgedAt() + 1);
        return new Verdict(
                controlTopicId,
                version,
                reasons.isEmpty(),
                conflict,
                reasons.stream().limit(MAX_REASONS).map(UpdateCheck::shortened).toList(),
                RuleUpdate.header(update, RuleUpdate.AUTHOR),
                RuleUpdate.header(update, RuleUpdate.MESSAGE),
                update.timestamp(),
                now,
                reasons.isEmpty() ? new String(update.value(), UTF_8) : null);
    }

    private List<String> reasonsAgainst(long version, byte @Nullable [] file) {
        if (file == null) {
            return List.of("The message is a tombstone. Each message must be one whole rule file.");
        }
        Validation validation = RuleValidator.validate("version " + version, file);
        if (!validation.ok()) {
            return validation.errors().stream().map(String::valueOf).toList();
        }
        RuleSet rules = validation.rules();
        if (!rules.name().equals(name)) {
            return List.of(
                    "It changes `name` from " + name + " to " + rules.name() + ". Another name needs its own job.");
        }
        if (sources != null && !sources.equals(Set.copyOf(rules.sources()))) {
            return List.of("It changes `source` from " + new TreeSet<>(sources) + " to " + rules.sources()
                    + ". For that, stop the job and start it with the new file as --rules.");
        }
        return prepareTopics(rules);
    }

    /** Creates the topics that the rules need, or gives the reasons why they cannot run. */
    public List<String> prepareTopics(RuleSet rules) {
        TopicPlan topics = cluster.planForJob(rules, createTopics);
        try {
            if (topics.problems().isEmpty()) {
                topics.createTopics();
            }
            return topics.problems();
        } catch (KafkaFailure e) {
            if (e.kind() == KafkaFailure.Kind.UNREACHABLE) {
                throw e;
            }
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    private static String shortened(String reason) {
        return reason.length() <= MAX_REASON_LENGTH ? reason : reason.substring(0, MAX_REASON_LENGTH) + "...";
    }
}
