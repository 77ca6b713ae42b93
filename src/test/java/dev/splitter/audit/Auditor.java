package dev.splitter.audit;

import dev.splitter.harness.KafkaClients;
import dev.splitter.harness.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads every destination as {@code read_committed} into the ledger, while the faults go on. */
public final class Auditor implements AutoCloseable {
    private final Ledger ledger;
    private final List<String> topics;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final CompletableFuture<Void> reading;
    private volatile boolean stopping;

    public Auditor(KafkaClients kafka, String splitter, Ledger ledger) {
        this.ledger = ledger;
        topics = Plan.topics(splitter);
        consumer = kafka.newConsumer(topics, Map.of());
        reading = CompletableFuture.runAsync(
                () -> {
                    while (!stopping) {
                        poll();
                    }
                },
                task -> new Thread(task, "auditor").start());
    }

    /**
     * Waits until the events from this number on have arrived, or nothing has for a long time.
     *
     * @param check throws if there is no use in waiting
     */
    public boolean awaitDeliveryFrom(int number, Runnable check) {
        long records = -1;
        long deadline = 0;
        while (!ledger.isDeliveredFrom(number)) {
            reading.getNow(null);
            check.run();
            if (ledger.records() != records) {
                records = ledger.records();
                deadline = System.nanoTime() + Sandbox.PATIENCE.toNanos();
            } else if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Sandbox.sleep(Duration.ofMillis(200));
        }
        return true;
    }

    /** Reads on to the last committed record of every destination, and closes the books. */
    public Findings finish() {
        stopping = true;
        reading.join();
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        while (!KafkaClients.hasReached(consumer, ends)) {
            poll();
        }
        return ledger.findings();
    }

    private void poll() {
        consumer.poll(Duration.ofMillis(100)).forEach(record -> ledger.saw(topics.indexOf(record.topic()), record));
    }

    @Override
    public void close() {
        stopping = true;
        reading.whenComplete((done, failure) -> consumer.close()).join();
    }
}
