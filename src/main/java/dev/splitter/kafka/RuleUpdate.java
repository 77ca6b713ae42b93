package dev.splitter.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A rule file on its way into the control topic.
 *
 * @param ifVersion refuse it unless this is the newest accepted version; 0 stands for none
 */
public record RuleUpdate(
        String text,
        @Nullable Long ifVersion,
        @Nullable String author,
        @Nullable String message) {
    public static final String IF_VERSION = "splitter.if-version";
    public static final String AUTHOR = "splitter.author";
    public static final String MESSAGE = "splitter.message";

    private static final int MAX_HEADER_BYTES = 4_000;

    ProducerRecord<byte[], byte[]> toRecord(String controlTopic) {
        ProducerRecord<byte[], byte[]> update = new ProducerRecord<>(controlTopic, 0, null, text.getBytes(UTF_8));
        addHeader(update, IF_VERSION, ifVersion);
        addHeader(update, AUTHOR, author);
        addHeader(update, MESSAGE, message);
        return update;
    }

    private static void addHeader(ProducerRecord<byte[], byte[]> update, String name, @Nullable Object value) {
        if (value != null) {
            update.headers().add(name, value.toString().getBytes(UTF_8));
        }
    }

    /** A control message's header as text, cut short so that a verdict that repeats it always fits. */
    public static @Nullable String header(ConsumerRecord<byte[], byte[]> update, String name) {
        Header header = update.headers().lastHeader(name);
        if (header == null) {
            return null;
        }
        byte[] value = header.value();
        return value == null ? "" : new String(value, 0, Math.min(value.length, MAX_HEADER_BYTES), UTF_8);
    }
}
