package dev.splitter.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Finds the newest events of some partitions, by reading ever wider windows backwards from their ends. */
final class Sampler {
    /** A sample is held in memory, so it ends early at this size. */
    private static final long MAX_BYTES = 128L << 20;

    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Comparator<KafkaEvent> OLDEST_FIRST = Comparator.comparingLong(KafkaEvent::timestamp)
            .thenComparingLong(KafkaEvent::offset)
            .thenComparingInt(KafkaEvent::partition);

    private final Consumer<byte[], byte[]> consumer;
    private final int limit;
    private final PriorityQueue<KafkaEvent> newest = new PriorityQueue<>(OLDEST_FIRST);
    private long bytes;
    private boolean full;

    Sampler(Consumer<byte[], byte[]> consumer, int limit) {
        this.consumer = consumer;
        this.limit = limit;
    }

    List<KafkaEvent> sample(List<TopicPartition> partitions) {
        Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
        Map<TopicPartition, Long> ends = new HashMap<>(consumer.endOffsets(partitions));
        for (long width = limit / partitions.size() + 8L; ; width *= 2) {
            ends.entrySet().removeIf(end -> end.getValue() <= Objects.requireNonNull(starts.get(end.getKey())));
            if (ends.isEmpty()) {
                return newest.stream().sorted(OLDEST_FIRST).toList();
            }
            consumer.assign(ends.keySet());
            consumer.resume(ends.keySet());
            Map<TopicPartition, Long> windowStarts = new HashMap<>();
            for (var end : ends.entrySet()) {
                long start = Math.max(end.getValue() - width, Objects.requireNonNull(starts.get(end.getKey())));
                consumer.seek(end.getKey(), start);
                windowStarts.put(end.getKey(), start);
            }
            // Once a window begins with an event too old for the sample, what lies before it is older still.
            readWindows(ends).forEach((partition, first) -> {
                if (full && OLDEST_FIRST.compare(first, newest.element()) <= 0) {
                    windowStarts.remove(partition);
                }
            });
            ends = windowStarts;
        }
    }

    /** Reads up to these ends, and gives the first event of each window. */
    private Map<TopicPartition, KafkaEvent> readWindows(Map<TopicPartition, Long> ends) {
        Map<TopicPartition, KafkaEvent> firsts = new HashMap<>();
        List<TopicPartition> unread = new ArrayList<>(ends.keySet());
        long lastProgress = System.nanoTime();
        while (!unread.isEmpty()) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(50));
            if (!records.nextOffsets().isEmpty()) {
                lastProgress = System.nanoTime();
            } else if (System.nanoTime() - lastProgress > PATIENCE.toNanos()) {
                throw new TimeoutException("No records arrive");
            }
            for (TopicPartition partition : List.copyOf(unread)) {
                long end = Objects.requireNonNull(ends.get(partition));
                for (ConsumerRecord<byte[], byte[]> consumed : records.records(partition)) {
                    if (consumed.offset() < end) {
                        KafkaEvent event = new KafkaEvent(consumed);
                        firsts.putIfAbsent(partition, event);
                        keep(event);
                    }
                }
                if (consumer.position(partition) >= end) {
                    consumer.pause(List.of(partition));
                    unread.remove(partition);
                }
            }
        }
        return firsts;
    }

    private void keep(KafkaEvent event) {
        newest.add(event);
        bytes += size(event);
        while (newest.size() > limit || (bytes > MAX_BYTES && newest.size() > 1)) {
            bytes -= size(newest.remove());
            full = true;
        }
    }

    private static int size(KafkaEvent event) {
        return event.consumed().serializedValueSize() + event.consumed().serializedKeySize() + 200;
    }
}
