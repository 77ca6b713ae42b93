package dev.splitter.job.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.splitter.kafka.Interrupts;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.KafkaSettings;
import dev.splitter.kafka.StatusMessage;
import dev.splitter.kafka.StatusMessage.Acknowledgement;
import dev.splitter.kafka.StatusMessage.Halt;
import dev.splitter.kafka.StatusMessage.Verdict;
import dev.splitter.rules.TopicNames;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/** Writes status messages outside any transaction, so that they stand whatever becomes of the job. */
public final class StatusWriter implements AutoCloseable {
    private final JsonSerializationSchema<StatusMessage> json = new JsonSerializationSchema<>();
    private final Producer<byte[], byte[]> producer;
    private final String topic;

    public StatusWriter(KafkaSettings kafka, String name) {
        json.open(null);
        producer = kafka.newMessageProducer();
        topic = TopicNames.status(name);
    }

    /** Returns once Kafka has the message. */
    public void write(StatusMessage message) {
        try {
            producer.send(new ProducerRecord<>(topic, 0, key(message).getBytes(UTF_8), json.serialize(message)))
                    .get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException | KafkaException e) {
            throw KafkaFailure.of(e, "write to topic " + topic + " (Write)");
        }
    }

    /** The topic is compacted: a subtask's message replaces its last, and no verdict replaces another. */
    private static String key(StatusMessage message) {
        if (message instanceof Verdict verdict) {
            return "verdict/" + verdict.version() + "/" + UUID.randomUUID();
        }
        if (message instanceof Halt halt && halt.lostTransaction() != null) {
            return "halt/transaction";
        }
        return message instanceof Acknowledgement acknowledgement
                ? "subtask/" + acknowledgement.subtask()
                : message.getType();
    }

    @Override
    public void close() {
        Interrupts.deferredDuring(() -> producer.close(Duration.ZERO));
    }
}
