package dev.splitter.job.router;

import dev.splitter.job.sink.ProducerSettings;
import dev.splitter.kafka.TopicFacts;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.DefaultRecord;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.jspecify.annotations.Nullable;

/** A topic and what it takes. A record that the broker refused would fail the job again at each restart. */
record Destination(String topic, int partitions, int maxBytes, boolean needsKey, long maxAhead, long maxBehind) {
    /** A record grows older on its way to the broker. */
    private static final long TRAVEL_MILLIS = 60_000;

    static Destination of(TopicFacts topic, boolean producerCompresses) {
        int limit = topic.maxMessageBytes();
        // The limit holds after compression, which makes bytes that do not compress a little longer.
        int growth = producerCompresses || topic.compresses() ? limit / 64 + 64 : 0;
        long behind = topic.timestampBehindLimit();
        return new Destination(
                topic.name(),
                topic.partitions(),
                Math.min(limit - growth, ProducerSettings.MAX_RECORD_BYTES),
                topic.compacted(),
                topic.timestampAheadLimit(),
                behind - Math.min(TRAVEL_MILLIS, behind / 10));
    }

    /** The size that the broker holds against its limit: that of a batch with this record alone. */
    static int size(byte @Nullable [] key, byte @Nullable [] value, Header[] headers) {
        return DefaultRecordBatch.RECORD_BATCH_OVERHEAD
                + DefaultRecord.sizeInBytes(
                        0, 0, key == null ? -1 : key.length, value == null ? -1 : value.length, headers);
    }

    /** Why the broker would refuse such a record, or null. */
    @Nullable
    String refusal(int size, boolean hasKey, long timestamp, long now) {
        if (size > maxBytes) {
            return "too large for topic " + topic + ": " + size + " bytes, and the limit is " + maxBytes;
        }
        if (needsKey && !hasKey) {
            return "no key, which the compacted topic " + topic + " needs";
        }
        if (timestamp < 0) {
            return "timestamp " + timestamp + " is negative, so it cannot be written to topic " + topic;
        }
        if (timestamp - now > maxAhead || now - timestamp > maxBehind) {
            return "timestamp " + timestamp + " is too far " + (timestamp > now ? "ahead" : "back") + " for topic "
                    + topic;
        }
        return null;
    }

    /** Without a partition, the producer chooses one by the key. */
    ProducerRecord<byte[], byte[]> address(
            int partition,
            int sourcePartitions,
            long timestamp,
            byte @Nullable [] key,
            byte @Nullable [] value,
            Iterable<Header> headers) {
        return new ProducerRecord<>(
                topic, partitions == sourcePartitions ? partition : null, timestamp, key, value, headers);
    }
}
