package dev.splitter.job.sink;

import dev.splitter.job.plan.JobPlan;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The Kafka sink of one side output. Each record names its topic, so an update can retarget it. */
public final class BranchSink implements TwoPhaseCommittingStatefulSink<Outputs, KafkaWriterState, KafkaCommittable> {
    private static final long serialVersionUID = 1L;

    private final JobPlan plan;
    private final KafkaSink<ProducerRecord<byte[], byte[]>> transactional;
    private final KafkaSink<ProducerRecord<byte[], byte[]>> writing;

    public BranchSink(JobPlan plan, int slot) {
        Properties producerSettings = ProducerSettings.of(plan.kafka(), plan.sourcePartitions());
        this.plan = plan;
        String prefix = TransactionalIds.prefix(plan.name(), slot);
        this.transactional = stock(DeliveryGuarantee.EXACTLY_ONCE, prefix, producerSettings);
        this.writing =
                plan.exactlyOnce() ? transactional : stock(DeliveryGuarantee.AT_LEAST_ONCE, prefix, producerSettings);
    }

    private static KafkaSink<ProducerRecord<byte[], byte[]>> stock(
            DeliveryGuarantee guarantee, String prefix, Properties producerSettings) {
        return KafkaSink.<ProducerRecord<byte[], byte[]>>builder()
                .setKafkaProducerConfig(producerSettings)
                .setDeliveryGuarantee(guarantee)
                .setTransactionalIdPrefix(prefix)
                // The default makes a new id each checkpoint, which the broker keeps for a week.
                .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
                .setRecordSerializer(new AsItIs())
                .build();
    }

    @Override
    public RestingWriter<Outputs> createWriter(WriterInitContext context) throws IOException {
        return restoreWriter(context, List.of());
    }

    @Override
    public RestingWriter<Outputs> restoreWriter(WriterInitContext context, Collection<KafkaWriterState> state)
            throws IOException {
        return new RestingWriter<>(new BoundedWriter(writing.restoreWriter(context, state)));
    }

    /** Transactional under either guarantee, since restored state may hold transactions from before a change. */
    @Override
    public Committer<KafkaCommittable> createCommitter(CommitterInitContext context) {
        return new GuardedCommitter(transactional.createCommitter(context), plan);
    }

    @Override
    public SimpleVersionedSerializer<KafkaCommittable> getCommittableSerializer() {
        return transactional.getCommittableSerializer();
    }

    @Override
    public SimpleVersionedSerializer<KafkaWriterState> getWriterStateSerializer() {
        return transactional.getWriterStateSerializer();
    }

    private static final class AsItIs
            implements KafkaRecordSerializationSchema<ProducerRecord<byte[], byte[]>>, KafkaDatasetFacetProvider {
        private static final long serialVersionUID = 1L;

        @Override
        public ProducerRecord<byte[], byte[]> serialize(
                ProducerRecord<byte[], byte[]> output, KafkaSinkContext context, @Nullable Long timestamp) {
            return output;
        }

        /** With no topics named, the sink looks for its lingering transactions in all of them. */
        @Override
        public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
            return Optional.of(new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(List.of())));
        }
    }
}
