package dev.splitter.job.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** The text headers that Splitter puts after a record's own. */
final class AddedHeaders {
    private AddedHeaders() {}

    static Headers withProvenance(ConsumerRecord<byte[], byte[]> event, long version) {
        Headers headers = new RecordHeaders(event.headers()).add(text("splitter.version", version));
        return withOrigin(headers, "splitter.", event);
    }

    static Headers withOrigin(Headers headers, String prefix, ConsumerRecord<byte[], byte[]> event) {
        return headers.add(text(prefix + "topic", event.topic()))
                .add(text(prefix + "partition", event.partition()))
                .add(text(prefix + "offset", event.offset()));
    }

    static Header text(String name, Object value) {
        return new RecordHeader(name, value.toString().getBytes(UTF_8));
    }
}
