package dev.splitter.job.router;

import dev.splitter.job.wire.EventBatch;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.routing.Router;
import dev.splitter.rules.RuleSet;
import java.util.Objects;
import org.apache.flink.util.OutputTag;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** One version of the rules, ready to route: the job's hot path. For one thread. */
final class Routes {
    interface Output {
        void emit(OutputTag<ProducerRecord<byte[], byte[]>> slot, ProducerRecord<byte[], byte[]> output);
    }

    private final long version;
    private final RuleSet rules;
    private final Router router;
    private final RouterMetrics metrics;
    private final RouterMetrics.Tally[] tallies = new RouterMetrics.Tally[Slots.COUNT];
    private final @Nullable Destination[] destinations = new Destination[Slots.COUNT];
    private Terrain terrain;

    Routes(long version, Terrain terrain, RouterMetrics metrics) {
        this.version = version;
        this.rules = terrain.rules();
        this.router = Router.compile(rules);
        this.metrics = metrics;
        this.terrain = terrain;
        update(terrain);
        metrics.fields().follow(router.fieldCounts());
        for (int slot = 0; slot < rules.branches().size(); slot++) {
            tallies[slot] = metrics.tally(rules.branches().get(slot).name());
        }
        tallies[Router.UNMATCHED] = metrics.tally(RuleSet.UNMATCHED);
        tallies[Router.ERRORS] = metrics.tally(RuleSet.ERRORS);
    }

    Terrain terrain() {
        return terrain;
    }

    /** Takes newer facts about the same topics. */
    void update(Terrain newer) {
        terrain = newer;
        newer.destinations().forEach((slot, destination) -> destinations[slot] = destination);
    }

    void route(EventBatch batch, Output output) {
        int sourcePartitions = terrain.partitionsOf(batch.partition().topic());
        long now = System.currentTimeMillis();
        for (ConsumerRecord<byte[], byte[]> event : batch.events()) {
            if (event.value() == null) {
                metrics.countTombstone();
            }
            int slots = router.route(new KafkaEvent(event));
            String error = slots == 1 << Router.ERRORS
                    ? router.errorReason()
                    : send(event, slots, sourcePartitions, now, output);
            if (error != null) {
                Destination errors = Objects.requireNonNull(destinations[Router.ERRORS]);
                output.emit(Slots.tag(Router.ERRORS), ErrorRecords.of(event, error, errors, sourcePartitions));
                tallies[Router.ERRORS].count(event);
            }
        }
    }

    /** Sends the event to each of these slots that can take it, and gives the reasons of those that cannot. */
    private @Nullable String send(
            ConsumerRecord<byte[], byte[]> event, int slots, int sourcePartitions, long now, Output output) {
        Headers headers = rules.provenance() ? AddedHeaders.withProvenance(event, version) : event.headers();
        int size = Destination.size(event.key(), event.value(), headers.toArray());
        String refusals = null;
        for (int left = slots; left != 0; left &= left - 1) {
            int slot = Integer.numberOfTrailingZeros(left);
            Destination destination = destinations[slot];
            // Only `unmatched: drop` has no destination, and it is counted all the same.
            if (destination != null) {
                String refusal = destination.refusal(size, event.key() != null, event.timestamp(), now);
                if (refusal != null) {
                    refusals = refusals == null ? refusal : refusals + "; " + refusal;
                    continue;
                }
                output.emit(
                        Slots.tag(slot),
                        destination.address(
                                event.partition(),
                                sourcePartitions,
                                event.timestamp(),
                                event.key(),
                                event.value(),
                                headers));
            }
            tallies[slot].count(event);
        }
        return refusals;
    }
}
