package dev.splitter.job.sink;

import dev.splitter.kafka.KafkaSettings;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.config.ConfigDef;

/** The settings of the sinks' producers. */
public final class ProducerSettings {
    /** The router sends anything larger to the error topic, whatever its destination would take. */
    public static final int MAX_RECORD_BYTES = 32 << 20;

    private static final String TRANSACTION_TIMEOUT = "transaction.timeout.ms";

    /** Just under what a broker allows by default. The odd number lets {@link TransactionFate} tell us from others. */
    private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(15).minusMillis(7);

    private ProducerSettings() {}

    /** A producer sets a whole batch aside for each partition, so batches shrink as partitions grow. */
    public static Properties of(KafkaSettings kafka, int partitions) {
        Properties settings = kafka.over(Map.ofEntries(
                Map.entry(TRANSACTION_TIMEOUT, LONGEST_TRANSACTION.toMillis()),
                Map.entry("batch.size", Math.max(16 << 10, Math.min(256 << 10, (2 << 20) / partitions))),
                // A request costs as much as a hundred events, and twelve producers share the traffic.
                Map.entry("linger.ms", 60),
                Map.entry("send.buffer.bytes", -1),
                // Each checkpoint starts a transaction in each sink, and may have to ask twice.
                Map.entry("retry.backoff.ms", 10),
                Map.entry("register.producer.metrics", false)));
        // Only the restart after a failed send lets an update cure a deleted topic, so sends give up soon.
        settings.putIfAbsent("request.timeout.ms", "15000");
        settings.putIfAbsent("max.block.ms", "30000");
        settings.putIfAbsent(
                "delivery.timeout.ms",
                String.valueOf(number(settings, "request.timeout.ms") + number(settings, "linger.ms") + 15_000));
        // A smaller limit would fail on a record that the router let pass. BoundedWriter bounds the memory.
        settings.put("max.request.size", String.valueOf(MAX_RECORD_BYTES + (1 << 20)));
        settings.put("buffer.memory", String.valueOf(2 * MAX_RECORD_BYTES));
        return settings;
    }

    public static boolean compresses(KafkaSettings kafka) {
        return !kafka.over(Map.of()).getProperty("compression.type", "none").equals("none");
    }

    public static Duration transactionTimeout(KafkaSettings kafka) {
        return Duration.ofMillis(number(of(kafka, 1), TRANSACTION_TIMEOUT));
    }

    private static long number(Properties settings, String name) {
        return (Long) ConfigDef.parseType(name, settings.getProperty(name), ConfigDef.Type.LONG);
    }
}
