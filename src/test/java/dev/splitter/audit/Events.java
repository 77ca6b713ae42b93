package dev.splitter.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * Numbered events. Every byte follows from the number, so none has to be remembered to be compared.
 *
 * @param firstTimestamp that of event 0
 * @param padding how many filler bytes each value holds
 */
public record Events(long firstTimestamp, int padding) {
    static final int KEYS = 101;
    static final int KINDS = 16;

    /** The kind of an event that is not JSON. */
    static final int BROKEN = KINDS;

    static int key(int number) {
        return number % KEYS;
    }

    /** Scattered, so that one key meets every kind. */
    static int kind(int number) {
        int hash = (number * 0x9E3779B1) >>> 12;
        return hash % 50 == 49 ? BROKEN : hash % KINDS;
    }

    /** The number that a record carries, or -1. */
    static int numberOf(ConsumerRecord<byte[], byte[]> record) {
        Header header = record.headers().lastHeader("number");
        return header == null || header.value() == null || header.value().length != Integer.BYTES
                ? -1
                : ByteBuffer.wrap(header.value()).getInt();
    }

    ProducerRecord<byte[], byte[]> create(String topic, int number) {
        int kind = kind(number);
        // The odd spacing, escape and number form would not survive being parsed and written again.
        String value = "{ \"number\":" + number + ",\"price\": 1.50e0,\"note\":\"\\u00e9é" + "x".repeat(padding)
                + "\",\"kind\":" + kind + (kind == BROKEN ? "" : "}");
        List<Header> headers = List.of(new RecordHeader(
                "number", ByteBuffer.allocate(Integer.BYTES).putInt(number).array()));
        return new ProducerRecord<>(
                topic,
                null,
                firstTimestamp + number / 100,
                ("key-" + key(number)).getBytes(UTF_8),
                value.getBytes(UTF_8),
                headers);
    }

    /** An error record has a timestamp of its own, and more headers after the event's. */
    boolean isUnchanged(int number, ConsumerRecord<byte[], byte[]> record, boolean error) {
        ProducerRecord<byte[], byte[]> sent = create(record.topic(), number);
        Header[] sentHeaders = sent.headers().toArray();
        Header[] headers = record.headers().toArray();
        return Arrays.equals(sent.key(), record.key())
                && Arrays.equals(sent.value(), record.value())
                && Arrays.equals(sentHeaders, error ? Arrays.copyOf(headers, sentHeaders.length) : headers)
                && (error || sent.timestamp() == record.timestamp());
    }
}
