package dev.splitter.job.status;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.StatusMessage.Halt;
import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;
import org.jspecify.annotations.Nullable;

/** Fails the job for good, where a restart would only hide a gap. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class Halted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The way on from state that cannot be trusted: recorded progress never runs ahead of the output. */
    public static final String START_WITHOUT_STATE = " To go on, start the job without its savepoint or checkpoint"
            + " (for `splitter run`, with an empty --state-dir). It then repeats some events and skips none.";

    private Halted(String reason) {
        super(reason);
    }

    /** Puts the reason in the status topic, and gives the exception to throw. */
    public static Halted because(JobPlan plan, String reason) {
        return report(plan, reason, null);
    }

    /** Like {@link #because}, and puts the transaction on record as lost. */
    public static Halted overTransaction(JobPlan plan, String transaction, String reason) {
        return report(plan, reason + START_WITHOUT_STATE, transaction);
    }

    private static Halted report(JobPlan plan, String reason, @Nullable String lostTransaction) {
        Halted halted = new Halted(reason);
        try (StatusWriter status = new StatusWriter(plan.kafka(), plan.name())) {
            status.write(new Halt(reason, lostTransaction, System.currentTimeMillis()));
        } catch (KafkaFailure e) {
            halted.addSuppressed(e);
        }
        return halted;
    }
}
