package dev.splitter.job.router;

import dev.splitter.job.sink.Outputs;
import dev.splitter.job.source.EventBatch;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.routing.Router;
import dev.splitter.rules.RuleSet;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.util.OutputTag;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** One version of the rules, ready to route: the job's hot path. For one thread. */
final class Routes {
    interface Output {
        void emit(OutputTag<Outputs> slot, Outputs outputs);
    }

    private final long version;
    private final RuleSet rules;
    private final Router router;
    private final RouterMetrics metrics;
    private final RouterMetrics.Tally[] tallies = new RouterMetrics.Tally[Slots.COUNT];
    private final @Nullable Destination[] destinations = new Destination[Slots.COUNT];
    private final Outputs[] outputs = new Outputs[Slots.COUNT];
    private Terrain terrain;

    Routes(long version, Terrain terrain, RouterMetrics metrics) {
        this.version = version;
        this.rules = terrain.rules();
        this.router = Router.compile(rules);
        this.metrics = metrics;
        this.terrain = terrain;
        update(terrain);
        Arrays.setAll(outputs, slot -> new Outputs());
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
                    : distribute(event, slots, sourcePartitions, now);
            if (error != null) {
                Destination errors = Objects.requireNonNull(destinations[Router.ERRORS]);
                ProducerRecord<byte[], byte[]> report = ErrorRecords.of(event, error, errors, sourcePartitions);
                outputs[Router.ERRORS].add(
                        report,
                        Destination.size(
                                report.key(), report.value(), report.headers().toArray()));
                tallies[Router.ERRORS].count(event);
            }
        }
        for (int slot = 0; slot < outputs.length; slot++) {
            if (!outputs[slot].isEmpty()) {
                output.emit(Slots.tag(slot), outputs[slot]);
                outputs[slot].clear();
            }
        }
    }

    /** Gives the event to each of these slots that can take it, and gives the reasons of those that cannot. */
    private @Nullable String distribute(
            ConsumerRecord<byte[], byte[]> event, int slots, int sourcePartitions, long now) {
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
                outputs[slot].add(
                        destination.address(
                                event.partition(),
                                sourcePartitions,
                                event.timestamp(),
                                event.key(),
                                event.value(),
                                headers),
                        size);
            }
            tallies[slot].count(event);
        }
        return refusals;
    }
}
