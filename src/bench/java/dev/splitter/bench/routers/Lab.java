package dev.splitter.bench.routers;

import dev.splitter.harness.ChildProcess;
import dev.splitter.harness.KafkaBrokers;
import dev.splitter.harness.KafkaClients;
import dev.splitter.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;

/** The broker that all runs share, and the directory of their logs. */
final class Lab implements AutoCloseable {
    /** Takes any event that Splitter's file reader gives. */
    private static final int MAX_BATCH_BYTES = 33 << 20;

    private final Options options;
    private final Path directory = Sandbox.directory("bench");
    private final KafkaBrokers brokers;
    private final KafkaClients clients;

    Lab(Options options) throws IOException {
        this.options = options;
        brokers = KafkaBrokers.in(directory)
                .jvmOptions()
                .set("auto.create.topics.enable", "false")
                .set("message.max.bytes", Integer.toString(MAX_BATCH_BYTES))
                // Kafka's fixed buffers hold barely one loopback packet, and TCP then stalls for 200 ms at a time.
                .set("socket.receive.buffer.bytes", "-1")
                .set("socket.send.buffer.bytes", "-1")
                // Frees the disk as soon as a run's topics are deleted.
                .set("log.segment.delete.delay.ms", "0")
                // Lets all threads of Kafka Streams join in one rebalance.
                .set("group.initial.rebalance.delay.ms", "300")
                .start();
        clients = new KafkaClients(brokers.bootstrap());
    }

    Options options() {
        return options;
    }

    KafkaClients clients() {
        return clients;
    }

    String bootstrap() {
        return brokers.bootstrap();
    }

    ChildProcess broker() {
        return brokers.broker(0);
    }

    Path directory() {
        return directory;
    }

    Path directory(String name) throws IOException {
        return Files.createDirectories(directory.resolve(name));
    }

    void fill(String topic, Traffic traffic, long events, String compression) {
        AtomicReference<Exception> failure = new AtomicReference<>();
        Callback noteFailure = (metadata, e) -> failure.compareAndSet(null, e);
        try (KafkaProducer<byte[], byte[]> producer = clients.newProducer(Map.of(
                "batch.size",
                256 << 10,
                "linger.ms",
                100,
                "send.buffer.bytes",
                -1,
                "buffer.memory",
                2L * MAX_BATCH_BYTES,
                "max.request.size",
                MAX_BATCH_BYTES,
                "compression.type",
                compression))) {
            long now = System.currentTimeMillis();
            for (long number = 0; number < events && failure.get() == null; number++) {
                var unused = producer.send(traffic.record(topic, number, now), noteFailure);
            }
        }
        if (failure.get() != null) {
            throw new BenchmarkFailure(
                    "Cannot write the backlog: " + failure.get().getMessage());
        }
    }

    @Override
    public void close() {
        clients.close();
        brokers.close();
    }
}
