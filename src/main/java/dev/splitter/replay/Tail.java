package dev.splitter.replay;

import dev.splitter.format.EventViewer;
import dev.splitter.kafka.ErrorRecord;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.source.BoundedConsumer;
import dev.splitter.routing.RuleFormats;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.ValueFormat;
import dev.splitter.rules.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Reads the end of one of a splitter's destinations, decoded as the live rules write it. For one thread. */
public final class Tail {
    /**
     * A record of the destination.
     *
     * @param key the key's JSON view under a key format, else its own bytes
     * @param value its JSON view, or its own bytes where it has none; null for a tombstone
     * @param isJson whether {@code value} is the view
     * @param error for a record of the error topic
     */
    @SuppressWarnings("ArrayRecordComponent") // They are only printed, never compared.
    public record Decoded(
            KafkaEvent event,
            byte @Nullable [] key,
            byte @Nullable [] value,
            boolean isJson,
            @Nullable ErrorRecord error) {}

    private final KafkaCluster cluster;
    private final String topic;
    private final boolean errors;
    private final EventViewer viewer;
    private final Map<TopicPartition, Long> ends;

    /** @param destination a branch, which may be disabled, {@code unmatched} or {@code errors} */
    public Tail(KafkaCluster cluster, RuleSet rules, String destination) {
        Map<String, String> topics = new LinkedHashMap<>();
        rules.branches().forEach(branch -> topics.put(branch.name(), branch.topic()));
        Optional.ofNullable(rules.unmatchedTopic()).ifPresent(kept -> topics.put(RuleSet.UNMATCHED, kept));
        topics.put(RuleSet.ERRORS, rules.errorsTopic());
        this.cluster = cluster;
        topic = Optional.ofNullable(topics.get(destination))
                .orElseThrow(() -> new KafkaFailure(
                        KafkaFailure.Kind.NOT_FOUND,
                        "The live rules have no destination " + Wording.quote(destination) + ". They have "
                                + String.join(", ", topics.keySet()) + "."));
        errors = destination.equals(RuleSet.ERRORS);
        boolean reshaped = rules.branches().stream()
                .anyMatch(branch -> branch.name().equals(destination) && branch.dataset() != null);
        viewer = new EventViewer(
                RuleFormats.of(reshaped ? ValueFormat.JSON : rules.format(), rules.keyFormat(), cluster.registry()));
        ends = cluster.topics().offsets(cluster.topics().partitions(List.of(topic)), OffsetSpec.latest());
    }

    public String topic() {
        return topic;
    }

    /** The newest committed events, oldest first. */
    public List<Decoded> newest(int limit) {
        List<KafkaEvent> events = cluster.sample(List.of(topic), limit);
        events.forEach(
                event -> ends.merge(new TopicPartition(topic, event.partition()), event.offset() + 1, Math::max));
        return events.stream().map(this::decode).toList();
    }

    /** Hands over all that comes after {@link #newest}, until the thread is interrupted. */
    public void follow(Consumer<List<Decoded>> reader) {
        try (BoundedConsumer consumer = new BoundedConsumer(cluster.settings(), Map.of("max.poll.records", 500))) {
            consumer.seek(ends);
            while (!Thread.currentThread().isInterrupted()) {
                List<Decoded> events = new ArrayList<>();
                consumer.poll(Duration.ofSeconds(1)).forEach(event -> events.add(decode(new KafkaEvent(event))));
                reader.accept(events);
            }
        } catch (InterruptException e) {
            Thread.currentThread().interrupt();
        } catch (KafkaException e) {
            throw KafkaFailure.of(e, "follow topic " + topic + " (Read)");
        }
    }

    private Decoded decode(KafkaEvent event) {
        byte[] view = viewer.fault(event) == null ? viewer.json(event) : null;
        return new Decoded(
                event,
                viewer.key(event),
                view == null ? event.value() : view,
                view != null,
                errors ? ErrorRecord.of(event.consumed()) : null);
    }
}
