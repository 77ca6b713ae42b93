package dev.splitter.faults;

import static dev.splitter.harness.KafkaClients.join;
import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.audit.Findings;
import dev.splitter.audit.Findings.Flaw;
import dev.splitter.harness.KafkaClients;
import dev.splitter.harness.Sandbox;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Stage.Shared.class)
class GapIT {
    private static final String SHORT_TRANSACTIONS = "transaction.timeout.ms=20000";
    private static final String EVERYTHING = "branches:\n  - name: all\n    when: true\n";

    @Test
    void aTransactionThatExpiredBeforeARestoreStopsTheJob(Stage stage) {
        try (Trial trial = new Trial(stage, "expired")) {
            letCheckpointedTransactionsExpire(trial).replaceTaskManager();
            assertHaltsAndThenSkipsNothing(trial);
        }
    }

    @Test
    @Tag("slow")
    void aTransactionThatExpiredUnderAFrozenTaskManagerStopsTheJob(Stage stage) {
        try (Trial trial = new Trial(stage, "frozen")) {
            letCheckpointedTransactionsExpire(trial).taskManager().resume();
            assertHaltsAndThenSkipsNothing(trial);
        }
    }

    @Test
    void aTransactionThatAnotherProducerAbortedStopsTheJobAndEveryRestoreOfIt(Stage stage) {
        try (Trial trial = new Trial(stage, "fenced")) {
            Faults faults = new Faults(trial);
            trial.begin(500);
            faults.freezeBetweenCheckpointAndCommit();
            takeOver(stage, faults.openTransactions());
            faults.taskManager().resume();
            assertThat(trial.splitter.awaitHalt()).contains("another producer");

            trial.splitter.restore(trial.splitter.job().newestCheckpoint(), 2);

            assertHaltsAndThenSkipsNothing(trial);
        }
    }

    @Test
    void aTransactionThatAnotherProducerAbortedWhileTheJobWasDownStopsIt(Stage stage) {
        try (Trial trial = new Trial(stage, "taken")) {
            Faults faults = new Faults(trial);
            trial.begin(500);
            faults.freezeBetweenCheckpointAndCommit();
            faults.taskManager().kill();
            takeOver(stage, faults.openTransactions());
            stage.flink().addTaskManager();

            assertHaltsAndThenSkipsNothing(trial);
        }
    }

    @Test
    @Tag("slow")
    void aLongOutageIsHarmlessWhereNoCheckpointCountsOnWhatExpired(Stage stage) {
        try (Trial trial = new Trial(stage, "harmless")) {
            Faults faults = new Faults(trial);
            trial.splitter.useKafkaSettings(SHORT_TRANSACTIONS);
            trial.begin(1_000);
            trial.drain();
            stage.flink().jobManager().pause();
            trial.send(1_000);
            Sandbox.await("open transactions")
                    .until(() -> !faults.openTransactions().isEmpty());
            faults.taskManager().kill();
            stage.flink().jobManager().resume();
            Sandbox.await("their expiry").until(() -> faults.openTransactions().isEmpty());
            stage.flink().addTaskManager();
            trial.audit().assertFlawless();
        }
    }

    @Test
    void aStartWithoutStateSkipsNothingAndRepeatsOnlyTheEnd(Stage stage) {
        try (Trial trial = new Trial(stage, "stateless")) {
            Faults faults = new Faults(trial);
            trial.send(50_000);
            trial.splitter.start();
            trial.drain();
            trial.startTraffic(200);
            trial.splitter.job().awaitCheckpoint();
            trial.splitter.job().awaitCheckpoint();
            // The worst moment: a checkpoint says that events are done, and their transactions are still open.
            faults.freezeBetweenCheckpointAndCommit();
            faults.replaceTaskManager();
            trial.splitter.job().cancel();
            trial.splitter.start();

            Findings findings = trial.audit();

            findings.assertNoFlawsBut(Flaw.REPEATED);
            assertThat(findings.flaws().getOrDefault(Flaw.REPEATED, 0L)).isLessThan(findings.events() - 50_000);
        }
    }

    @Test
    void sourceDataThatExpiredUnreadStopsTheJobUntilTheGapIsAccepted(Stage stage) {
        KafkaClients kafka = stage.kafka();
        Deployment splitter = Deployment.of(stage, "retention", 1, EVERYTHING);
        String savepoint = routeOneEventAndStop(stage, splitter);
        kafka.send(splitter.source(), "\"expired\"");
        kafka.send(splitter.source(), "\"kept\"");
        join(kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(splitter.source(), 0), RecordsToDelete.beforeOffset(2)))
                .all());

        splitter.restore(savepoint, 1);
        assertThat(splitter.awaitHalt()).contains("retention.in", "--accept-gap");
        splitter.start();
        assertThat(splitter.awaitHalt()).contains("retention.in", "--accept-gap");

        splitter.addOptions("--accept-gap");
        splitter.restore(savepoint, 1);
        assertThat(splitter.awaitValues("all", 2)).containsExactly("\"first\"", "\"kept\"");
    }

    @Test
    void aSourceThatWasMadeAgainStopsTheJobAndIsThenReadFromItsStart(Stage stage) {
        KafkaClients kafka = stage.kafka();
        Deployment splitter = Deployment.of(stage, "remade", 1, EVERYTHING);
        String savepoint = routeOneEventAndStop(stage, splitter);
        kafka.deleteTopic(splitter.source());
        kafka.createTopic(splitter.source(), 1, Map.of());
        // The old position is a valid offset of the new topic, so Kafka reports nothing.
        kafka.send(splitter.source(), "\"new 0\"");
        kafka.send(splitter.source(), "\"new 1\"");

        splitter.restore(savepoint, 1);
        assertThat(splitter.awaitHalt()).contains("remade.in");

        splitter.start();
        assertThat(splitter.awaitValues("all", 3)).containsExactly("\"first\"", "\"new 0\"", "\"new 1\"");
    }

    private static void takeOver(Stage stage, Set<String> transactionalIds) {
        for (String id : transactionalIds) {
            Map<String, ?> settings = Map.of("transactional.id", id, "retry.backoff.ms", 10);
            try (Producer<byte[], byte[]> intruder = stage.kafka().newProducer(settings)) {
                intruder.initTransactions();
            }
        }
    }

    private static String routeOneEventAndStop(Stage stage, Deployment splitter) {
        stage.kafka().send(splitter.source(), "\"first\"");
        splitter.start();
        splitter.awaitValues("all", 1);
        return splitter.stop();
    }

    private static Faults letCheckpointedTransactionsExpire(Trial trial) {
        Faults faults = new Faults(trial);
        trial.splitter.useKafkaSettings(SHORT_TRANSACTIONS);
        trial.begin(500);
        faults.freezeBetweenCheckpointAndCommit();
        Sandbox.await("their expiry").until(() -> faults.openTransactions().isEmpty());
        return faults;
    }

    private static void assertHaltsAndThenSkipsNothing(Trial trial) {
        assertThat(trial.splitter.awaitHalt())
                .containsIgnoringCase("transaction")
                .contains("without");
        trial.splitter.start();
        trial.audit().assertNoFlawsBut(Flaw.REPEATED);
    }
}
