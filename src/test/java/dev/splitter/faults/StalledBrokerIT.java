package dev.splitter.faults;

import static dev.splitter.harness.KafkaClients.join;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.splitter.harness.ChildProcess;
import dev.splitter.harness.FlinkCluster;
import dev.splitter.harness.FlinkJob;
import dev.splitter.harness.KafkaBrokers;
import dev.splitter.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class StalledBrokerIT {
    /** With 4 KB each, twice the TaskManager's heap. */
    private static final int BACKLOG = 250_000;

    @Test
    void aBrokerThatTakesNoWritesSlowsTheJobAndExhaustsNoMemory() throws IOException {
        Path directory = Sandbox.directory("stalled");
        FlinkCluster.Builder defaultMemory = FlinkCluster.in(directory)
                .stock()
                .set("taskmanager.numberOfTaskSlots", "2")
                .set("parallelism.default", "2");
        try (Stage stage = Stage.start(directory, KafkaBrokers.in(directory), defaultMemory);
                Trial trial = new Trial(stage, "stalled", 4_000)) {
            Faults faults = new Faults(trial);
            ChildProcess taskManager = faults.taskManager();
            trial.send(BACKLOG);

            // Worse than a frozen broker: this one still serves the source at full speed.
            limitWrites(stage, 100_000.0);
            FlinkJob job = trial.splitter.start();
            Sandbox.await("routing").until(() -> routed(trial.splitter) > 0);
            Sandbox.sleep(Duration.ofSeconds(20));
            assertThat(routed(trial.splitter)).isLessThan(BACKLOG / 2);
            limitWrites(stage, null);
            faults.freeze(stage.brokers().broker(0), Duration.ofSeconds(20));

            trial.audit().assertFlawless();
            taskManager.requireAlive();
            assertThat(taskManager.output()).doesNotContain("OutOfMemoryError");
            assertThat(job.failures()).doesNotContain("OutOfMemoryError");
        }
    }

    /** The events that the subtasks last said they had handed to their sinks. */
    private static long routed(Deployment splitter) {
        Map<JsonNode, JsonNode> bySubtask = new HashMap<>();
        splitter.status("acknowledgement").forEach(each -> bySubtask.put(each.path("subtask"), each.path("records")));
        return bySubtask.values().stream()
                .flatMap(JsonNode::valueStream)
                .mapToLong(JsonNode::asLong)
                .sum();
    }

    private static void limitWrites(Stage stage, @Nullable Double bytesPerSecond) {
        ClientQuotaEntity eachClient = new ClientQuotaEntity(Collections.singletonMap("client-id", null));
        ClientQuotaAlteration.Op limit = new ClientQuotaAlteration.Op("producer_byte_rate", bytesPerSecond);
        join(stage.kafka()
                .admin()
                .alterClientQuotas(List.of(new ClientQuotaAlteration(eachClient, List.of(limit))))
                .all());
    }
}
