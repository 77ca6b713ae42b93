package dev.splitter.job.router;

import dev.splitter.job.judge.AcceptedRules;
import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.status.StatusWriter;
import dev.splitter.kafka.SplitterClient;
import dev.splitter.kafka.StatusMessage.Acknowledgement;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.jspecify.annotations.Nullable;

/** Tells the status topic which rules this subtask runs: at each change, and every few seconds as a sign of life. */
final class Acknowledger implements AutoCloseable {
    private record Running(String controlTopicId, long version, Supplier<Map<String, Long>> records) {}

    private final RuntimeContext task;
    private final String lineage;
    private final long startedAt = System.currentTimeMillis();
    private final StatusWriter writer;
    private final Chore chore;
    private volatile Running running = new Running("", 0, Map::of);
    private volatile long checkpointedAt;
    private volatile @Nullable String problem;
    private volatile boolean closed;

    Acknowledger(JobPlan plan, RuntimeContext task, String lineage) {
        this.task = task;
        this.lineage = lineage;
        this.writer = new StatusWriter(plan.kafka(), plan.name());
        this.chore = new Chore("acknowledge", SplitterClient.HEARTBEAT, this::write);
    }

    void runs(AcceptedRules rules, Supplier<Map<String, Long>> records) {
        running = new Running(rules.controlTopicId(), rules.version(), records);
        waitsFor(null);
    }

    void waitsFor(@Nullable String reason) {
        problem = reason;
        chore.runSoon();
    }

    void checkpointed() {
        checkpointedAt = System.currentTimeMillis();
    }

    long version() {
        return running.version();
    }

    /** Silent until there is something to say: state that is about to be refused must not claim the name. */
    private void write() {
        if (running.version() == 0 && problem == null) {
            return;
        }
        Running now = running;
        writer.write(new Acknowledgement(
                task.getJobInfo().getJobId().toString(),
                lineage,
                task.getTaskInfo().getIndexOfThisSubtask(),
                task.getTaskInfo().getNumberOfParallelSubtasks(),
                !closed,
                now.controlTopicId(),
                now.version(),
                now.records().get(),
                startedAt,
                checkpointedAt,
                System.currentTimeMillis(),
                problem));
    }

    @Override
    public void close() {
        closed = true;
        chore.runSoon();
        chore.close();
        writer.close();
    }
}
