package dev.splitter.bench.peers;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The limit for a router on Kafka's clients: no parsing, no transactions, no recorded progress. */
public final class Relay {
    private Relay() {}

    public static void main(String[] arguments) throws IOException {
        PeerPlan plan = PeerPlan.read(arguments[0]);
        for (int thread = 0; thread < plan.threads(); thread++) {
            List<TopicPartition> share = IntStream.iterate(thread, p -> p < plan.partitions(), p -> p + plan.threads())
                    .mapToObj(partition -> new TopicPartition(plan.source(), partition))
                    .toList();
            new Thread(() -> relay(plan, share), "relay-" + thread).start();
        }
    }

    private static void relay(PeerPlan plan, List<TopicPartition> share) {
        var bytesIn = new ByteArrayDeserializer();
        var bytesOut = new ByteArraySerializer();
        try (var consumer = new KafkaConsumer<>(new HashMap<String, Object>(plan.tunedConsumer()), bytesIn, bytesIn);
                var producer =
                        new KafkaProducer<>(new HashMap<String, Object>(plan.tunedProducer()), bytesOut, bytesOut)) {
            consumer.assign(share);
            consumer.seekToBeginning(share);
            while (true) {
                for (ConsumerRecord<byte[], byte[]> event : consumer.poll(Duration.ofSeconds(1))) {
                    for (int left = AnswerKey.destinations(event.key()); left != 0; left &= left - 1) {
                        String topic = plan.topics().get(Integer.numberOfTrailingZeros(left));
                        var unused = producer.send(new ProducerRecord<>(
                                topic, event.partition(), event.timestamp(), event.key(), event.value()));
                    }
                }
            }
        }
    }
}
