package dev.splitter.job.source;

import java.util.Map;

/** The defaults of the source's consumers. */
public final class ConsumerSettings {
    private ConsumerSettings() {}

    /** Large fetches cost less a byte, but a fetch of each partition may be in memory at once. */
    public static Map<String, Integer> defaults(int partitions) {
        return Map.of(
                "max.partition.fetch.bytes",
                Math.max(1 << 20, Math.min(4 << 20, (64 << 20) / partitions)),
                "fetch.max.bytes",
                8 << 20,
                "max.poll.records",
                1_000,
                "receive.buffer.bytes",
                -1);
    }
}
