package dev.splitter.faults;

import static dev.splitter.harness.KafkaClients.join;
import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.harness.FlinkCluster;
import dev.splitter.harness.KafkaBrokers;
import dev.splitter.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A broker forgets a transactional id after a week. This one does after seconds. */
@Tag("slow")
class OldSavepointIT {
    @Test
    void aSavepointWhoseTransactionsKafkaHasForgottenOpensOnlyOnTheOperatorsWord() throws IOException {
        Path directory = Sandbox.directory("forgotten");
        KafkaBrokers.Builder forgetful = KafkaBrokers.in(directory)
                .set("transactional.id.expiration.ms", "8000")
                .set("transaction.remove.expired.transaction.cleanup.interval.ms", "1000");
        try (Stage stage = Stage.start(directory, forgetful, FlinkCluster.in(directory));
                Trial trial = new Trial(stage, "forgotten")) {
            trial.begin(2_000);
            String savepoint = trial.splitter.stop();
            Sandbox.await("the ids to expire")
                    .until(() ->
                            join(stage.kafka().admin().listTransactions().all()).isEmpty());

            trial.splitter.restore(savepoint, 2);
            assertThat(trial.splitter.awaitHalt()).contains("no longer knows", "--accept-gap");

            trial.splitter.addOptions("--accept-gap");
            trial.splitter.restore(savepoint, 2);
            trial.audit().assertFlawless();
        }
    }
}
