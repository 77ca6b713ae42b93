package dev.splitter.job.router;

import dev.splitter.job.judge.AcceptedRules;
import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.source.EventBatch;
import dev.splitter.job.source.Handover;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.co.BroadcastProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Evaluates the rules in broadcast state, and emits each event to its destinations' side outputs. */
public final class RouterFunction extends BroadcastProcessFunction<Long, AcceptedRules, Void>
        implements CheckpointedFunction, CheckpointListener {
    private static final long serialVersionUID = 1L;

    public static final MapStateDescriptor<String, AcceptedRules> RULES =
            new MapStateDescriptor<>("rules", Types.STRING, Types.POJO(AcceptedRules.class));
    private static final MapStateDescriptor<String, String> ORIGINS =
            new MapStateDescriptor<>("origins", Types.STRING, Types.STRING);
    private static final String NEWEST = "newest";

    private final JobPlan plan;
    private transient BroadcastState<String, AcceptedRules> rules;
    private transient Origins origins;
    private transient @Nullable Dispatcher dispatcher;

    public RouterFunction(JobPlan plan) {
        this.plan = plan;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        rules = context.getOperatorStateStore().getBroadcastState(RULES);
        BroadcastState<String, String> state = context.getOperatorStateStore().getBroadcastState(ORIGINS);
        Map<String, String> restored = new HashMap<>();
        state.immutableEntries().forEach(entry -> restored.put(entry.getKey(), entry.getValue()));
        origins = new Origins(plan, restored);
        state.clear();
        state.putAll(origins.toState());
    }

    /** The broadcast races the events, so no event is taken before the status topic has given the newest rules. */
    @Override
    public void open(OpenContext context) throws Exception {
        dispatcher = new Dispatcher(plan, getRuntimeContext(), origins);
        rules.put(NEWEST, dispatcher.start(rules.get(NEWEST)));
    }

    @Override
    public void processElement(Long ticket, ReadOnlyContext context, Collector<Void> none) throws Exception {
        EventBatch batch = Handover.take(ticket, plan, subtask());
        dispatcher().route(batch, context::output);
        // Flink has counted the ticket as one record.
        getRuntimeContext()
                .getMetricGroup()
                .getIOMetricGroup()
                .getNumRecordsInCounter()
                .inc(batch.events().size() - 1L);
    }

    @Override
    public void processBroadcastElement(AcceptedRules update, Context context, Collector<Void> none) throws Exception {
        if (update.supersedes(rules.get(NEWEST))) {
            rules.put(NEWEST, update);
            dispatcher().update(update);
        }
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws InterruptedException {
        dispatcher().sinksFlushed(context.getCheckpointId());
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        dispatcher().checkpointCompleted(checkpointId);
    }

    @Override
    public void close() {
        Handover.close(plan, subtask());
        if (dispatcher != null) {
            dispatcher.close();
        }
    }

    private int subtask() {
        return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    }

    private Dispatcher dispatcher() {
        return Objects.requireNonNull(dispatcher);
    }
}
