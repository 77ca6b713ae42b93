package dev.splitter.job.sink;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.status.Halted;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.StatusReader;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.jspecify.annotations.Nullable;

/**
 * The stock committer logs a transaction that it cannot commit and goes on, whether its records are lost or were
 * committed before a restore. This asks the broker which it was, and halts the job unless they are safe.
 */
final class GuardedCommitter implements Committer<KafkaCommittable> {
    private final Committer<KafkaCommittable> stock;
    private final JobPlan plan;

    GuardedCommitter(Committer<KafkaCommittable> stock, JobPlan plan) {
        this.stock = stock;
        this.plan = plan;
    }

    @Override
    public void commit(Collection<CommitRequest<KafkaCommittable>> requests) throws IOException, InterruptedException {
        for (CommitRequest<KafkaCommittable> request : requests) {
            Attempt attempt = new Attempt(request);
            stock.commit(List.of(attempt));
            if (attempt.failure != null) {
                settle(request, attempt.failure);
            }
        }
    }

    private void settle(CommitRequest<KafkaCommittable> request, Throwable failure) {
        KafkaCommittable transaction = request.getCommittable();
        switch (fateOf(transaction)) {
            case COMMITTED -> request.signalAlreadyCommitted();
            case OPEN -> request.signalFailedWithUnknownReason(failure);
            case EXPIRED ->
                throw halt(transaction, "expired before it was committed, so its events were not delivered.");
            case FORGOTTEN -> {
                if (!plan.acceptsGaps()) {
                    throw Halted.because(
                            plan,
                            "Kafka no longer knows whether transaction " + transaction.getTransactionalId()
                                    + " was committed. If this state is the savepoint of a stop that succeeded, it was:"
                                    + " start again with --accept-gap. Any other state may hide a gap."
                                    + Halted.START_WITHOUT_STATE);
                }
                request.signalAlreadyCommitted();
            }
            case TAKEN_OVER ->
                throw halt(transaction, "was ended by another producer. Is a second job using this name?");
        }
    }

    private TransactionFate fateOf(KafkaCommittable transaction) {
        try (KafkaCluster cluster = KafkaCluster.open(plan.kafka());
                StatusReader status = new StatusReader(cluster, plan.name())) {
            TransactionFate fate =
                    TransactionFate.of(transaction, ProducerSettings.transactionTimeout(plan.kafka()), cluster.admin());
            // An id that was lost, and that a job of this name has used since, looks committed and reused.
            return fate == TransactionFate.COMMITTED && status.read().isLost(identity(transaction))
                    ? TransactionFate.TAKEN_OVER
                    : fate;
        }
    }

    private Halted halt(KafkaCommittable transaction, String whatHappened) {
        return Halted.overTransaction(
                plan, identity(transaction), "Transaction " + transaction.getTransactionalId() + " " + whatHappened);
    }

    private static String identity(KafkaCommittable transaction) {
        return transaction.getTransactionalId() + " " + transaction.getProducerId() + " " + transaction.getEpoch();
    }

    @Override
    public void close() {
        Closing.quicklyAndQuietly(stock);
    }

    /** Keeps a failure from Flink, which would go on after it. */
    private static final class Attempt implements CommitRequest<KafkaCommittable> {
        private final CommitRequest<KafkaCommittable> request;
        private @Nullable Throwable failure;

        Attempt(CommitRequest<KafkaCommittable> request) {
            this.request = request;
        }

        @Override
        public void signalFailedWithKnownReason(Throwable cause) {
            failure = cause;
        }

        @Override
        public void signalFailedWithUnknownReason(Throwable cause) {
            failure = cause;
        }

        @Override
        public KafkaCommittable getCommittable() {
            return request.getCommittable();
        }

        @Override
        public int getNumberOfRetries() {
            return request.getNumberOfRetries();
        }

        @Override
        public void retryLater() {
            request.retryLater();
        }

        @Override
        public void updateAndRetryLater(KafkaCommittable transaction) {
            request.updateAndRetryLater(transaction);
        }

        @Override
        public void signalAlreadyCommitted() {
            request.signalAlreadyCommitted();
        }
    }
}
