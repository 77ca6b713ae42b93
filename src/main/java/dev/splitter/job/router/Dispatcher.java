package dev.splitter.job.router;

import dev.splitter.job.judge.AcceptedRules;
import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.source.EventBatch;
import dev.splitter.kafka.Interrupts;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.LiveRules;
import dev.splitter.kafka.StatusLog;
import dev.splitter.kafka.StatusReader;
import dev.splitter.rules.RuleSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One subtask's routing over time: which rules are in force, and when they may change. For the task's thread. */
final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    private record Update(AcceptedRules version, RuleSet rules) {
        static Update of(AcceptedRules version) {
            return new Update(
                    version, LiveRules.of(version.version(), version.text()).rules());
        }
    }

    private final JobPlan plan;
    private final Origins origins;
    private final KafkaCluster cluster;
    private final RouterMetrics metrics;
    private final Acknowledger acknowledger;
    private final Surveyor surveyor;
    private final ProgressRecorder progress;

    /** Which slot's producer may still hold records for a topic. */
    private final Map<String, Integer> unflushed = new HashMap<>();

    private @Nullable Routes routes;
    private @Nullable Update waiting;

    Dispatcher(JobPlan plan, RuntimeContext task, Origins origins) {
        this.plan = plan;
        this.origins = origins;
        cluster = KafkaCluster.open(plan.kafka());
        metrics = new RouterMetrics(task.getMetricGroup());
        acknowledger = new Acknowledger(plan, task, origins.lineage());
        surveyor = new Surveyor(cluster.topics(), plan, acknowledger::waitsFor);
        progress = new ProgressRecorder(cluster, plan);
        task.getMetricGroup().gauge("ruleVersion", acknowledger::version);
    }

    /** Waits until the newest accepted rules can be followed, which an update may bring about, and gives them. */
    AcceptedRules start(@Nullable AcceptedRules restored) throws InterruptedException {
        try (StatusReader reader = new StatusReader(cluster, plan.name())) {
            origins.requireStillOurs(reader.read());
            String lastProblem = "";
            while (true) {
                try {
                    AcceptedRules newest = newest(reader.read(), restored);
                    switchTo(Update.of(newest));
                    return newest;
                } catch (KafkaFailure e) {
                    String problem = String.valueOf(e.getMessage());
                    if (!problem.equals(lastProblem)) {
                        LOG.warn("Routing waits: {}", problem);
                        acknowledger.waitsFor(problem);
                    }
                    lastProblem = problem;
                    Thread.sleep(500);
                }
            }
        }
    }

    private static AcceptedRules newest(StatusLog status, @Nullable AcceptedRules restored) {
        AcceptedRules newest = status.newestAccepted()
                .map(AcceptedRules::of)
                .filter(accepted -> accepted.supersedes(restored))
                .orElse(restored);
        if (newest == null) {
            throw new KafkaFailure(KafkaFailure.Kind.NOT_FOUND, "No version of the rules has been accepted.");
        }
        return newest;
    }

    void route(EventBatch batch, Routes.Output output) throws InterruptedException {
        Routes current = currentRoutes();
        Terrain terrain = current.terrain();
        if (batch.partition().partition()
                >= terrain.partitionsOf(batch.partition().topic())) {
            current.update(checked(surveyor.survey(terrain.rules())));
        }
        current.route(batch, output);
        progress.routed(batch);
    }

    private Routes currentRoutes() {
        Routes current = Objects.requireNonNull(routes);
        Terrain news = surveyor.news();
        if (news != null) {
            current.update(checked(news));
        }
        return current;
    }

    /** Two producers would reorder a topic, so an update that moves one to another slot waits for a flush. */
    void update(AcceptedRules version) throws InterruptedException {
        Update update = Update.of(version);
        boolean movesTopic = Terrain.topicsBySlot(update.rules()).entrySet().stream()
                .anyMatch(slot -> !slot.getKey().equals(unflushed.getOrDefault(slot.getValue(), slot.getKey())));
        waiting = movesTopic ? update : null;
        if (!movesTopic) {
            switchTo(update);
        }
    }

    /** Flink has the chained sinks flush just before it takes a snapshot. */
    void sinksFlushed(long checkpointId) throws InterruptedException {
        progress.snapshot(checkpointId);
        unflushed.clear();
        if (waiting != null) {
            switchTo(waiting);
            waiting = null;
        }
        noteSlots(currentRoutes().terrain().rules());
    }

    void checkpointCompleted(long checkpointId) {
        progress.completed(checkpointId);
        acknowledger.checkpointed();
    }

    private void switchTo(Update update) throws InterruptedException {
        routes = new Routes(update.version().version(), checked(surveyor.survey(update.rules())), metrics);
        noteSlots(update.rules());
        surveyor.watch(update.rules());
        acknowledger.runs(update.version(), () -> metrics.events(update.rules()));
    }

    private void noteSlots(RuleSet rules) {
        Terrain.topicsBySlot(rules).forEach((slot, topic) -> unflushed.put(topic, slot));
    }

    private Terrain checked(Terrain terrain) {
        origins.requireSameSources(terrain);
        return terrain;
    }

    @Override
    public void close() {
        surveyor.close();
        progress.close();
        acknowledger.close();
        Interrupts.deferredDuring(cluster::close);
    }
}
