package dev.splitter.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads a topic of one partition in order. For one thread at a time. */
public final class TopicTail implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicPartition partition;

    /** {@code brokerWait} is how long an idle fetch stays at the broker, where it holds up any other request. */
    public TopicTail(KafkaSettings settings, String topic, long offset, Duration brokerWait) {
        consumer = settings.newConsumer(Map.of("fetch.max.wait.ms", brokerWait.toMillis()));
        partition = new TopicPartition(topic, 0);
        consumer.assign(List.of(partition));
        consumer.seek(partition, offset);
    }

    /** The messages that have arrived, or the first that do within this time. */
    public List<ConsumerRecord<byte[], byte[]>> poll(Duration wait) {
        try {
            try {
                return consumer.poll(wait).records(partition);
            } catch (OffsetOutOfRangeException e) {
                consumer.seekToBeginning(List.of(partition));
                return List.of();
            }
        } catch (KafkaException e) {
            throw worded(e);
        }
    }

    /** Hands over each message up to this offset, and maybe some after it. */
    public void readTo(long end, Consumer<ConsumerRecord<byte[], byte[]>> reader) {
        try {
            long lastProgress = System.nanoTime();
            for (long position = consumer.position(partition); position < end; ) {
                poll(Duration.ofMillis(50)).forEach(reader);
                long before = position;
                position = consumer.position(partition);
                if (position > before) {
                    lastProgress = System.nanoTime();
                } else if (System.nanoTime() - lastProgress > PATIENCE.toNanos()) {
                    throw new TimeoutException("No messages arrive");
                }
            }
        } catch (KafkaException e) {
            throw worded(e);
        }
    }

    private RuntimeException worded(KafkaException e) {
        return e instanceof InterruptException ? e : KafkaFailure.of(e, "read topic " + partition.topic() + " (Read)");
    }

    @Override
    public void close() {
        Interrupts.deferredDuring(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }
}
