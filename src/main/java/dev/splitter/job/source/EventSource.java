package dev.splitter.job.source;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.kafka.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The stock Kafka source's partition discovery and state, with a reader that emits {@link Handover} tickets. */
public final class EventSource implements Source<Long, KafkaPartitionSplit, KafkaSourceEnumState> {
    private static final long serialVersionUID = 1L;

    private final JobPlan plan;
    private final KafkaSource<byte[]> stock;

    public EventSource(JobPlan plan) {
        this.plan = plan;
        this.stock = KafkaSource.<byte[]>builder()
                .setTopics(List.copyOf(plan.sourceIds().keySet()))
                // More often than this, one discovery can overtake another (FLINK-40615).
                .setProperties(plan.kafka().over(Map.of("partition.discovery.interval.ms", 30_000)))
                .setClientIdPrefix(Progress.group(plan.name()))
                .setProperty("commit.offsets.on.checkpoint", "false")
                .setDeserializer(KafkaRecordDeserializationSchema.valueOnly(ByteArrayDeserializer.class))
                .build();
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Long, KafkaPartitionSplit> createReader(SourceReaderContext context) {
        return BatchReader.create(plan, context);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return stock.createEnumerator(context);
    }

    /** Forgets the partitions of topics that are no longer sources. */
    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState state) throws IOException {
        return stock.restoreEnumerator(
                context,
                new KafkaSourceEnumState(
                        state.splits().stream()
                                .filter(split -> plan.sourceIds()
                                        .containsKey(split.split().getTopic()))
                                .collect(Collectors.toSet()),
                        state.initialDiscoveryFinished()));
    }

    @Override
    public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
        return stock.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
        return stock.getEnumeratorCheckpointSerializer();
    }
}
