package dev.splitter.job.router;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.sink.ProducerSettings;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.TopicFacts;
import dev.splitter.kafka.TopicPlan;
import dev.splitter.kafka.Topics;
import dev.splitter.routing.Router;
import dev.splitter.rules.RuleSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The topics of one rule set, as the broker described them at one time.
 *
 * @param destinations by slot; none for a slot that is not in use
 */
record Terrain(RuleSet rules, Map<String, TopicFacts> sources, Map<Integer, Destination> destinations) {

    /** Throws {@link KafkaFailure} unless every topic is there and every destination can be written to. */
    static Terrain survey(Topics topics, JobPlan plan, RuleSet rules) {
        Set<String> names = new HashSet<>(plan.sourceIds().keySet());
        names.addAll(topicsBySlot(rules).values());
        Map<String, TopicFacts> found = topics.facts(names);
        Map<String, TopicFacts> sources = new HashMap<>();
        plan.sourceIds().keySet().forEach(topic -> sources.put(topic, facts(found, topic)));
        Map<Integer, Destination> destinations = new HashMap<>();
        topicsBySlot(rules).forEach((slot, topic) -> {
            TopicFacts facts = facts(found, topic);
            TopicPlan.requireUsable(facts, rules);
            destinations.put(slot, Destination.of(facts, ProducerSettings.compresses(plan.kafka())));
        });
        return new Terrain(rules, sources, destinations);
    }

    static Map<Integer, String> topicsBySlot(RuleSet rules) {
        Map<Integer, String> topics = new HashMap<>();
        for (int slot = 0; slot < rules.branches().size(); slot++) {
            if (rules.branches().get(slot).enabled()) {
                topics.put(slot, rules.branches().get(slot).topic());
            }
        }
        if (rules.unmatchedTopic() != null) {
            topics.put(Router.UNMATCHED, rules.unmatchedTopic());
        }
        topics.put(Router.ERRORS, rules.errorsTopic());
        return topics;
    }

    private static TopicFacts facts(Map<String, TopicFacts> found, String topic) {
        return Optional.ofNullable(found.get(topic)).orElseThrow(() -> Topics.missing(topic));
    }

    int partitionsOf(String source) {
        return Objects.requireNonNull(sources.get(source)).partitions();
    }
}
