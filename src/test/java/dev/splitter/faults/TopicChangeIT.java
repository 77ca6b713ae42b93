package dev.splitter.faults;

import static dev.splitter.faults.Deployment.header;
import static dev.splitter.harness.KafkaClients.join;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.harness.KafkaClients;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Topics that someone changes under a running job. The broker creates topics on first use, as it does by default. */
@ExtendWith(Stage.Shared.class)
class TopicChangeIT {
    private static final String EVERYTHING = "branches:\n  - name: all\n    when: true\n";

    @Test
    void aDeletedDestinationStallsTheJobUntilAnUpdateCuresIt(Stage stage) {
        KafkaClients kafka = stage.kafka();
        kafka.createTopic("doomed", 2, Map.of());
        Deployment splitter = Deployment.of(stage, "deleted", 1, EVERYTHING + "    topic: doomed\n");
        kafka.send(splitter.source(), "1");
        splitter.start();
        kafka.awaitRecords("doomed", 1);

        kafka.deleteTopic("doomed");
        kafka.send(splitter.source(), "2");
        kafka.send(splitter.source(), "3");
        splitter.awaitStatus(
                "acknowledgement", message -> message.path("problem").asText().contains("doomed"));

        splitter.awaitLive(splitter.publish(splitter.withHead(EVERYTHING)));
        assertThat(splitter.awaitValues("all", 2)).containsExactly("2", "3");
    }

    @Test
    void aSizeLimitThatIsLoweredSendsLargeEventsToErrors(Stage stage) {
        KafkaClients kafka = stage.kafka();
        Deployment splitter = Deployment.of(stage, "lowered", 1, EVERYTHING);
        kafka.send(splitter.source(), "1");
        splitter.start();
        splitter.awaitValues("all", 1);

        join(kafka.admin()
                .incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.TOPIC, "lowered.all"),
                        List.of(new AlterConfigOp(
                                new ConfigEntry("max.message.bytes", "1000"), AlterConfigOp.OpType.SET))))
                .all());
        splitter.job().awaitCheckpoint();
        kafka.send(splitter.source(), "\"" + PoisonIT.noise(5_000) + "\"");
        kafka.send(splitter.source(), "2");

        assertThat(splitter.awaitValues("all", 2)).containsExactly("1", "2");
        assertThat(splitter.awaitRecords("errors", 1))
                .singleElement()
                .satisfies(error -> assertThat(header(error, "__splitter.errors.reason")).contains("lowered.all"));
    }

    @Test
    void addedSourcePartitionsAreReadFromTheirStart(Stage stage) {
        KafkaClients kafka = stage.kafka();
        Deployment splitter = Deployment.of(stage, "growing", 1, EVERYTHING);
        splitter.addOptions("--start-from", "latest");
        kafka.send(splitter.source(), "\"before the start\"");
        splitter.start().awaitCheckpoint();

        join(kafka.admin()
                .createPartitions(Map.of(splitter.source(), NewPartitions.increaseTo(3)))
                .all());
        for (int partition = 0; partition < 3; partition++) {
            byte[] value = Integer.toString(partition).getBytes(UTF_8);
            kafka.send(new ProducerRecord<>(splitter.source(), partition, value, value));
        }

        assertThat(splitter.awaitValues("all", 3)).containsExactlyInAnyOrder("0", "1", "2");
        assertThat(splitter.job().failures()).isEmpty();
    }
}
