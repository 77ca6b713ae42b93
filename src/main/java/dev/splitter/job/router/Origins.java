package dev.splitter.job.router;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.job.status.Halted;
import dev.splitter.kafka.StatusLog;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What the state's offsets and transactions refer to. State that no longer fits the cluster would leave a gap. */
final class Origins {
    private static final String NAME = "name";
    private static final String LINEAGE = "lineage";
    private static final String SOURCE = "source/";

    private final JobPlan plan;
    private final Map<String, String> restored;

    /** {@code restored} is what {@link #toState()} gave, or empty at a start without state. */
    Origins(JobPlan plan, Map<String, String> restored) {
        this.plan = plan;
        this.restored = restored;
    }

    String lineage() {
        return restored.getOrDefault(LINEAGE, plan.lineage());
    }

    Map<String, String> toState() {
        Map<String, String> state = new HashMap<>(Map.of(NAME, plan.name(), LINEAGE, lineage()));
        plan.sourceIds().forEach((topic, id) -> state.put(SOURCE + topic, id));
        return state;
    }

    /** A job that starts without state aborts the transactions that this state would still commit. */
    void requireStillOurs(StatusLog status) {
        String name = restored.getOrDefault(NAME, plan.name());
        if (!name.equals(plan.name())) {
            throw halt("This state is that of the splitter " + name + ", not of " + plan.name() + ".");
        }
        boolean overtaken = status.acknowledgements().stream()
                .anyMatch(subtask -> !subtask.lineage().equals(lineage()));
        if (!restored.isEmpty() && overtaken && !plan.acceptsGaps()) {
            throw halt("Another job named " + name + " has started without this state since it was saved.");
        }
    }

    void requireSameSources(Terrain terrain) {
        terrain.sources().forEach((topic, facts) -> {
            String submitted = Objects.requireNonNull(plan.sourceIds().get(topic));
            if (!facts.id().equals(submitted) || !submitted.equals(restored.getOrDefault(SOURCE + topic, submitted))) {
                throw halt("Source topic " + topic + " was deleted and made again; what it held unread is gone.");
            }
        });
    }

    private Halted halt(String reason) {
        return Halted.because(plan, reason + Halted.START_WITHOUT_STATE);
    }
}
