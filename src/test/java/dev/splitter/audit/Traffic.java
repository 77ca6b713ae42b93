package dev.splitter.audit;

import dev.splitter.harness.KafkaClients;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;

/** Sends the ledger's events, in order and once each, through any outage of the broker. */
public final class Traffic implements AutoCloseable {
    private final Ledger ledger;
    private final KafkaProducer<byte[], byte[]> producer;
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private CompletableFuture<Void> flow = CompletableFuture.completedFuture(null);
    private volatile boolean flowing;

    public Traffic(KafkaClients kafka, Ledger ledger) {
        this.ledger = ledger;
        producer = kafka.newProducer(Map.of("linger.ms", 10, "batch.size", 128 << 10));
    }

    /** Sends events in the background until {@link #stop}. */
    public void start(String topic, int perSecond) {
        flowing = true;
        flow = CompletableFuture.runAsync(
                () -> {
                    long start = System.nanoTime();
                    for (long count = 0; flowing; count += 20) {
                        LockSupport.parkNanos(start + count * 1_000_000_000 / perSecond - System.nanoTime());
                        enqueue(topic, 20);
                    }
                },
                task -> new Thread(task, "traffic").start());
    }

    /** Returns once the broker has every event. */
    public void stop() {
        flowing = false;
        flow.join();
        producer.flush();
        failure.getNow(null);
    }

    /** Stops the background flow, sends these events, and returns once the broker has them. */
    public void send(String topic, int count) {
        stop();
        enqueue(topic, count);
        stop();
    }

    private void enqueue(String topic, int count) {
        for (int i = 0; i < count; i++) {
            var unused = producer.send(ledger.events().create(topic, ledger.next()), (written, exception) -> {
                if (exception != null) {
                    failure.completeExceptionally(exception);
                }
            });
        }
    }

    @Override
    public void close() {
        flowing = false;
        producer.close(Duration.ZERO);
    }
}
