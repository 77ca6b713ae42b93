package dev.splitter.job.source;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.status.Halted;
import dev.splitter.kafka.Interrupts;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.Progress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.header.Header;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls the source partitions of one subtask. Where a position is gone from its partition, it halts the job. */
final class BatchFetcher implements SplitReader<EventBatch, KafkaPartitionSplit> {
    private static final Logger LOG = LoggerFactory.getLogger(BatchFetcher.class);
    private static final Duration POLL_TIME = Duration.ofSeconds(1);

    /** The router reads a batch twice, to route and to send, so it should fit the CPU's cache. */
    private static final int BATCH_BYTES = 128 << 10;

    /** The objects around an event's bytes. */
    private static final int EVENT_BYTES = 150;

    private final JobPlan plan;
    private final Handover handover;
    private final AtomicLong lag;
    private final Consumer<byte[], byte[]> consumer;
    private RecordsBySplits.Builder<EventBatch> fetched = new RecordsBySplits.Builder<>();
    private long lagMeasuredAt = System.nanoTime();

    BatchFetcher(JobPlan plan, Handover handover, AtomicLong lag) {
        this.handover = handover;
        this.plan = plan;
        this.lag = lag;
        this.consumer = plan.kafka().newConsumer(ConsumerSettings.defaults(plan.sourcePartitions()));
    }

    /** A partition that is new to the state starts at the recorded progress, or else at its very first offset. */
    @Override
    public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
        Set<TopicPartition> assignment = new HashSet<>(consumer.assignment());
        change.splits().forEach(split -> assignment.add(split.getTopicPartition()));
        consumer.assign(assignment);
        Map<TopicPartition, Long> recorded = Map.of();
        if (change.splits().stream().anyMatch(split -> split.getStartingOffset() < 0)) {
            try (KafkaCluster cluster = KafkaCluster.open(plan.kafka())) {
                recorded = new Progress(cluster, plan.name()).read();
            }
        }
        for (KafkaPartitionSplit split : change.splits()) {
            TopicPartition partition = split.getTopicPartition();
            long offset = split.getStartingOffset();
            seek(partition, offset >= 0 ? offset : recorded.getOrDefault(partition, 0L));
        }
    }

    private void seek(TopicPartition partition, long offset) {
        consumer.seek(partition, offset);
        add(new EventBatch(partition, List.of(), 0, offset));
    }

    @Override
    public RecordsWithSplitIds<EventBatch> fetch() {
        try {
            if (handover.awaitRoom(POLL_TIME)) {
                ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL_TIME);
                polled.nextOffsets()
                        .forEach((partition, next) -> cut(partition, polled.records(partition), next.offset()));
            }
            measureLag();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (WakeupException e) {
            LOG.debug("Woken to take new partitions or to stop");
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions().forEach(this::crossGap);
        } catch (AuthorizationException e) {
            throw KafkaFailure.of(e, "read the source (Read)");
        }
        RecordsBySplits<EventBatch> result = fetched.build();
        fetched = new RecordsBySplits.Builder<>();
        return result;
    }

    private void cut(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> events, long nextOffset) {
        int from = 0;
        long bytes = 0;
        for (int i = 0; i < events.size(); i++) {
            ConsumerRecord<byte[], byte[]> event = events.get(i);
            if (bytes >= BATCH_BYTES) {
                add(new EventBatch(partition, events.subList(from, i), bytes, event.offset()));
                from = i;
                bytes = 0;
            }
            bytes += EVENT_BYTES + event.serializedKeySize() + event.serializedValueSize();
            for (Header header : event.headers().toArray()) {
                bytes += EVENT_BYTES + (header.value() == null ? 0 : header.value().length);
            }
        }
        add(new EventBatch(partition, events.subList(from, events.size()), bytes, nextOffset));
    }

    private void add(EventBatch batch) {
        handover.expect(batch);
        fetched.add(KafkaPartitionSplit.toSplitId(batch.partition()), batch);
    }

    /** {@code --accept-gap} covers the gaps that were there when it was given, and no later one. */
    private void crossGap(TopicPartition partition, long position) {
        long start;
        try (KafkaCluster cluster = KafkaCluster.open(plan.kafka())) {
            start = cluster.topics()
                    .offsets(List.of(partition), OffsetSpec.earliest())
                    .getOrDefault(partition, 0L);
        }
        String place = "partition " + partition.partition() + " of " + partition.topic();
        if (position >= start) {
            throw Halted.because(
                    plan,
                    "The job had read " + place + " up to offset " + position + ", but it now ends before that:"
                            + " the topic lost data or was made again. Reset the offsets of group "
                            + Progress.group(plan.name()) + " unless it was made again." + Halted.START_WITHOUT_STATE);
        }
        String gap =
                "Offsets " + position + " to " + (start - 1) + " of " + place + " expired before they were routed.";
        if (position >= plan.acceptedGaps().getOrDefault(partition, 0L)) {
            throw Halted.because(plan, gap + " To go on without those events, start the job again with --accept-gap.");
        }
        LOG.warn("{} Going on, as --accept-gap allows.", gap);
        seek(partition, start);
    }

    private void measureLag() {
        long now = System.nanoTime();
        if (now - lagMeasuredAt >= POLL_TIME.toNanos()) {
            lagMeasuredAt = now;
            lag.set(consumer.assignment().stream()
                    .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                    .sum());
        }
    }

    @Override
    public void wakeUp() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        Interrupts.deferredDuring(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }
}
