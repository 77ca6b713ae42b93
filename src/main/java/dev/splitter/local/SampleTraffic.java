package dev.splitter.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.splitter.kafka.KafkaCluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends the shop example's events to its source topic, over and over, 200 a second. */
public final class SampleTraffic implements AutoCloseable {
    static final String TOPIC = "shop.events";

    private static final int EVENTS_A_TICK = 20;
    private static final long TICK_MILLIS = 100;
    private static final int KEYS = 97;

    private final List<String> events = example("shop.jsonl").lines().toList();
    private final Producer<byte[], byte[]> producer;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private long sent;

    /** Creates the topic if it is missing. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public SampleTraffic(KafkaCluster cluster) {
        if (cluster.topics().id(TOPIC).isEmpty()) {
            cluster.topics()
                    .create(new NewTopic(TOPIC, Optional.of(4), Optional.empty())
                            .configs(Map.of(
                                    "retention.ms",
                                    String.valueOf(Duration.ofDays(1).toMillis()))));
        }
        producer = cluster.settings().newMessageProducer();
        thread.scheduleAtFixedRate(this::tick, 0, TICK_MILLIS, MILLISECONDS);
    }

    static String example(String file) {
        try (InputStream in = Objects.requireNonNull(SampleTraffic.class.getResourceAsStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void tick() {
        for (int i = 0; i < EVENTS_A_TICK; i++, sent++) {
            byte[] key = ("visitor-" + sent % KEYS).getBytes(UTF_8);
            producer.send(new ProducerRecord<>(
                    TOPIC, key, events.get((int) (sent % events.size())).getBytes(UTF_8)));
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
        producer.close(Duration.ZERO);
    }
}
