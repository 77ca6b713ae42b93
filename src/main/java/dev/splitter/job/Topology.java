package dev.splitter.job;

import dev.splitter.job.judge.AcceptedRules;
import dev.splitter.job.judge.JudgeSource;
import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.router.RouterFunction;
import dev.splitter.job.router.Slots;
import dev.splitter.job.sink.BranchSink;
import dev.splitter.job.source.EventSource;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.BroadcastStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The job's shape. Savepoints refer to these uids. */
final class Topology {
    private Topology() {}

    static void build(StreamExecutionEnvironment flink, JobPlan plan) {
        DataStream<Long> events = flink.fromSource(
                        new EventSource(plan), WatermarkStrategy.noWatermarks(), "Events", Types.LONG)
                .uid("events");

        BroadcastStream<AcceptedRules> rules = flink.fromSource(
                        new JudgeSource(plan),
                        WatermarkStrategy.noWatermarks(),
                        "Rules",
                        Types.POJO(AcceptedRules.class))
                .uid("rules")
                .forceNonParallel()
                .broadcast(RouterFunction.RULES);

        // Forward, since any other exchange would reorder a partition's events.
        SingleOutputStreamOperator<Void> router = events.forward()
                .connect(rules)
                .process(new RouterFunction(plan), Types.VOID)
                .name("Router")
                .uid("router");

        // The events stream holds tickets for batches, which pass by reference within one slot.
        events.getTransformation().setCoLocationGroupKey("events");
        router.getTransformation().setCoLocationGroupKey("events");

        for (int slot = 0; slot < Slots.COUNT; slot++) {
            router.getSideOutput(Slots.tag(slot))
                    .sinkTo(new BranchSink(plan, slot))
                    .name(Slots.title(slot))
                    .uid("sink-" + (slot + 1));
        }
    }
}
