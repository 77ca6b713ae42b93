package dev.splitter.job.source;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Consecutive events of one source partition. Flink's work for each record is thus paid once a batch.
 *
 * @param bytes about what the events take in memory
 * @param nextOffset where reading goes on. A batch without events only moves this, as past a transaction's marker
 */
public record EventBatch(
        TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> events, long bytes, long nextOffset) {}
