package dev.splitter.job.router;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** Makes the error topic's records, which must always fit it. */
final class ErrorRecords {
    private static final String PREFIX = "__splitter.errors.";

    /** What a record sheds, in this order, until it fits. Last, the reason is cut short. */
    private static final List<String> PARTS = List.of("value", "headers", "key", "reason");

    private static final int SHORT_REASON = 40;

    private ErrorRecords() {}

    static ProducerRecord<byte[], byte[]> of(
            ConsumerRecord<byte[], byte[]> event, String reason, Destination errors, int sourcePartitions) {
        for (int shed = 0; ; shed++) {
            byte[] value = shed < 1 ? event.value() : null;
            Headers headers = shed < 2 ? new RecordHeaders(event.headers()) : new RecordHeaders();
            byte[] key = shed < 3 ? event.key() : null;
            AddedHeaders.withOrigin(headers, PREFIX, event)
                    .add(AddedHeaders.text(
                            PREFIX + "reason",
                            shed < 4 ? reason : reason.substring(0, Math.min(reason.length(), SHORT_REASON))));
            if (shed > 0) {
                headers.add(AddedHeaders.text(PREFIX + "truncated", String.join(",", PARTS.subList(0, shed))));
            }
            if (shed == PARTS.size() || Destination.size(key, value, headers.toArray()) <= errors.maxBytes()) {
                return errors.address(
                        event.partition(), sourcePartitions, System.currentTimeMillis(), key, value, headers);
            }
        }
    }
}
