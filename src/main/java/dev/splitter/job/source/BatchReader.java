package dev.splitter.job.source;

import dev.splitter.job.plan.JobPlan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitState;
import org.apache.flink.metrics.Counter;

/** Emits a ticket for each of the fetcher's batches, and keeps each partition's position for checkpoints. */
final class BatchReader
        extends SingleThreadMultiplexSourceReaderBase<EventBatch, Long, KafkaPartitionSplit, KafkaPartitionSplitState> {
    private final JobPlan plan;

    private BatchReader(JobPlan plan, SourceReaderContext context, Handover handover, AtomicLong lag) {
        super(
                () -> new BatchFetcher(plan, handover, lag),
                emitter(context, handover),
                context.getConfiguration(),
                context);
        this.plan = plan;
    }

    static BatchReader create(JobPlan plan, SourceReaderContext context) {
        AtomicLong lag = new AtomicLong();
        context.metricGroup().setPendingRecordsGauge(lag::get);
        return new BatchReader(plan, context, Handover.open(plan, context.getIndexOfSubtask()), lag);
    }

    private static RecordEmitter<EventBatch, Long, KafkaPartitionSplitState> emitter(
            SourceReaderContext context, Handover handover) {
        Counter recordsIn = context.metricGroup().getIOMetricGroup().getNumRecordsInCounter();
        return (batch, output, state) -> {
            output.collect(handover.leave(batch));
            state.setCurrentOffset(batch.nextOffset());
            // Flink has counted the batch as one record.
            recordsIn.inc(batch.events().size() - 1L);
        };
    }

    /** Restored state may hold partitions of topics that are no longer sources. */
    @Override
    public void addSplits(List<KafkaPartitionSplit> splits) {
        List<KafkaPartitionSplit> current = splits.stream()
                .filter(split -> plan.sourceIds().containsKey(split.getTopic()))
                .toList();
        if (!current.isEmpty()) {
            super.addSplits(current);
        }
    }

    @Override
    protected KafkaPartitionSplitState initializedState(KafkaPartitionSplit split) {
        return new KafkaPartitionSplitState(split);
    }

    @Override
    protected KafkaPartitionSplit toSplitType(String splitId, KafkaPartitionSplitState state) {
        return state.toKafkaPartitionSplit();
    }

    @Override
    protected void onSplitFinished(Map<String, KafkaPartitionSplitState> finished) {}
}
