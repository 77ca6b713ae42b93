package dev.splitter.job.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalLong;
import java.util.Set;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionFateTest {
    private static final KafkaCommittable RESTORED = new KafkaCommittable(1, (short) 10, "id", null);
    private static final long TIMEOUT = 1_000;

    @ParameterizedTest
    @CsvSource(textBlock = """
            # Kafka, epoch now, state now, age, fate
            4, 11, COMPLETE_COMMIT, 5000, COMMITTED
            4, 11, COMPLETE_ABORT,  5000, EXPIRED
            4, 11, COMPLETE_ABORT,  1,    EXPIRED
            4, 11, PREPARE_ABORT,   5000, EXPIRED
            4, 12, EMPTY,           1,    COMMITTED
            4, 13, COMPLETE_ABORT,  5000, COMMITTED
            4, 10, ONGOING,         1,    OPEN
            3, 11, COMPLETE_ABORT,  5000, EXPIRED
            3, 11, COMPLETE_ABORT,  1,    COMMITTED
            3, 11, ONGOING,         1,    COMMITTED
            3, 10, COMPLETE_ABORT,  1,    EXPIRED
            """)
    void aRestoredTransactionsFateFollowsFromItsId(
            int kafka, int epoch, TransactionState state, long age, TransactionFate fate) {
        TransactionDescription now =
                new TransactionDescription(0, state, 1, epoch, TIMEOUT, OptionalLong.of(0), Set.of());

        assertThat(TransactionFate.of(RESTORED, now, kafka >= 4, age)).isEqualTo(fate);
    }
}
