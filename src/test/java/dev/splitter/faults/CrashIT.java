package dev.splitter.faults;

import static dev.splitter.harness.KafkaClients.join;
import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.audit.Findings;
import dev.splitter.audit.Findings.Flaw;
import dev.splitter.harness.ChildProcess;
import dev.splitter.harness.FlinkCluster;
import dev.splitter.harness.KafkaBrokers;
import dev.splitter.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Stage.Shared.class)
class CrashIT {
    @Test
    void killedTaskManagersAndABrokerRestartLeaveNoTrace(Stage stage) {
        try (Trial trial = new Trial(stage, "crash")) {
            Faults faults = new Faults(trial);
            trial.begin(2_000);
            faults.killTaskManagerDuringUpdate();
            faults.killTaskManagerBetweenCheckpointAndCommit();
            faults.restartBroker(0);
            faults.killTaskManagerOnceUpdateIsLive();
            trial.audit().assertFlawless();
        }
    }

    /** This is also the proof that the audit can fail. */
    @Test
    void anIdleJobStartsNoTransactionsAndAKillAfterItsRestLeavesNoTrace(Stage stage) {
        try (Trial trial = new Trial(stage, "idle")) {
            Faults faults = new Faults(trial);
            trial.begin(2_000);
            trial.drain();
            trial.splitter.job().awaitCheckpoint();
            trial.splitter.job().awaitCheckpoint();
            Map<String, Integer> resting = faults.epochs();
            trial.splitter.job().awaitCheckpoint();
            trial.splitter.job().awaitCheckpoint();
            assertThat(faults.epochs()).isNotEmpty().isEqualTo(resting);

            // Transactions that no checkpoint knows of. Unless the restart aborts them, they hold up the audit.
            stage.flink().jobManager().pause();
            trial.send(2_000);
            Sandbox.await("open transactions")
                    .until(() -> !faults.openTransactions().isEmpty());
            faults.taskManager().kill();
            stage.flink().jobManager().resume();
            stage.flink().addTaskManager();
            trial.audit().assertFlawless();
        }
    }

    @Test
    void atLeastOnceRepeatsAfterAKillAndLosesNothing(Stage stage) {
        try (Trial trial = new Trial(stage, "at-least-once")) {
            trial.splitter.addOptions("--delivery", "at-least-once");
            trial.begin(2_000);
            trial.splitter.job().awaitCheckpoint();
            // With the JobManager frozen, no checkpoint covers what is written next.
            stage.flink().jobManager().pause();
            int sent = trial.ledger.sent();
            Sandbox.await("more output").until(() -> trial.ledger.records() > sent + 2_000);
            new Faults(trial).replaceTaskManager();
            stage.flink().jobManager().resume();

            Findings findings = trial.audit();

            assertThat(findings.flaws()).containsOnlyKeys(Flaw.REPEATED);
        }
    }

    @Test
    void splitterRunGoesOnFromItsStateDirectoryAfterKills(Stage stage) {
        try (Trial trial = new Trial(stage, "local")) {
            trial.startTraffic(2_000);
            for (int kill = 0; kill < 2; kill++) {
                try (ChildProcess run = splitterRun(trial)) {
                    awaitNewOutput(trial, run);
                    trial.publishUpdate();
                    new Faults(trial).waitUpTo(1500);
                }
            }
            try (ChildProcess run = splitterRun(trial)) {
                awaitNewOutput(trial, run);
                trial.awaitLive(trial.publishUpdate());
                trial.audit().assertFlawless();
            }
        }
    }

    /** Long enough for sends to give up, and for tasks to fail and close while Kafka still does not answer. */
    @Test
    @Tag("slow")
    void theTaskManagerOutlivesALongOutageOfKafka(Stage stage) {
        try (Trial trial = new Trial(stage, "outage")) {
            Faults faults = new Faults(trial);
            ChildProcess taskManager = faults.taskManager();
            trial.begin(2_000);
            faults.freeze(stage.brokers().broker(0), Duration.ofSeconds(100));
            trial.awaitLive(trial.publishUpdate());
            trial.audit().assertFlawless();
            taskManager.requireAlive();
        }
    }

    /** The frozen tasks wake after their successors have taken over, and still hold the same transactional ids. */
    @Test
    @Tag("slow")
    void aTaskManagerThatWasGivenUpForDeadDoesNoHarmWhenItWakes() throws IOException {
        Path directory = Sandbox.directory("zombie");
        FlinkCluster.Builder impatient = FlinkCluster.in(directory).set("heartbeat.timeout", "15s");
        try (Stage stage = Stage.start(directory, KafkaBrokers.in(directory), impatient);
                Trial trial = new Trial(stage, "zombie")) {
            Faults faults = new Faults(trial);
            ChildProcess zombie = faults.taskManager();
            trial.begin(2_000);
            faults.freezeBetweenCheckpointAndCommit();
            stage.flink().addTaskManager();
            trial.awaitLive(trial.publishUpdate());
            trial.splitter.job().awaitCheckpoint();

            zombie.resume();

            trial.awaitLive(trial.publishUpdate());
            trial.splitter.job().awaitCheckpoint();
            trial.audit().assertFlawless();
        }
    }

    @Test
    @Tag("slow")
    void threeBrokersLoseTheirLeadersInTurn() throws IOException {
        Path directory = Sandbox.directory("three-brokers");
        try (Stage stage = Stage.start(directory, KafkaBrokers.in(directory).count(3), FlinkCluster.in(directory));
                Trial trial = new Trial(stage, "three")) {
            trial.begin(2_000);
            for (String topic : List.of(trial.splitter.source(), "__transaction_state", "three.status")) {
                int leader =
                        Sandbox.await("all replicas in sync").until(() -> leaderIfInSync(stage, topic), id -> id >= 0);
                stage.brokers().broker(leader).kill();
                trial.awaitLive(trial.publishUpdate());
                trial.splitter.job().awaitCheckpoint();
                stage.brokers().restart(leader);
            }
            new Faults(trial).killTaskManager();
            trial.audit().assertFlawless();
        }
    }

    private static int leaderIfInSync(Stage stage, String topic) {
        var admin = stage.kafka().admin();
        List<String> names = new ArrayList<>(join(admin.listTopics().names()));
        names.add("__transaction_state");
        var topics = join(admin.describeTopics(names).allTopicNames());
        boolean inSync = topics.values().stream()
                .flatMap(description -> description.partitions().stream())
                .allMatch(partition -> partition.isr().size() == 3);
        return inSync ? topics.get(topic).partitions().get(0).leader().id() : -1;
    }

    /** Output of events that were sent after the process started, which no earlier process can have committed. */
    private static void awaitNewOutput(Trial trial, ChildProcess run) {
        int first = trial.ledger.sent();
        Sandbox.await("output of splitter run").until(() -> {
            run.requireAlive();
            return trial.ledger.newestSeen() >= first;
        });
    }

    private static ChildProcess splitterRun(Trial trial) {
        Path directory = trial.stage.directory();
        List<String> arguments = new ArrayList<>(ChildProcess.QUICK_START);
        arguments.add("-Djava.io.tmpdir=" + directory.resolve("tmp"));
        arguments.addAll(List.of("-jar", "target/splitter.jar", "run"));
        arguments.add(trial.splitter.ruleFile().toString());
        arguments.addAll(List.of("--state-dir", directory.resolve("local-state").toString()));
        arguments.addAll(List.of("--flink-port", "0", "--parallelism", "2"));
        arguments.addAll(trial.splitter.kafkaOptions());
        return ChildProcess.java(directory.resolve("splitter-run.log"), Map.of(), arguments);
    }
}
