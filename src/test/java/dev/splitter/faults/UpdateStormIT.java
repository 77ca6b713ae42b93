package dev.splitter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.harness.FlinkJob;
import dev.splitter.harness.Sandbox;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Stage.Shared.class)
class UpdateStormIT {
    private static final int SINKS = 12;
    private static final int PARALLELISM = 2;

    /** One that is open, one that waits for its commit, and spares for commits that come late. */
    private static final int PRODUCERS_A_SINK = 4;

    private record Footprint(long threads, long heapBytes, int metrics) {}

    @Test
    void twoHundredUpdatesUnderLoadKeepOrderAndLeakNothing(Stage stage) {
        try (Trial trial = new Trial(stage, "storm")) {
            Faults faults = new Faults(trial);
            trial.begin(5_000);
            storm(trial, 50);
            Footprint early = footprint(trial, faults);
            storm(trial, 150);
            Footprint late = footprint(trial, faults);

            trial.audit().assertFlawless();
            assertThat(trial.splitter.job().failures()).isEmpty();
            assertThat(faults.transactions()).hasSizeBetween(SINKS, SINKS * PARALLELISM * PRODUCERS_A_SINK);
            assertThat(late.threads()).isLessThan(early.threads() + 10);
            assertThat(late.heapBytes()).isLessThan(early.heapBytes() + (32 << 20));
            assertThat(late.metrics()).isPositive().isLessThan(early.metrics() * 11 / 10);
        }
    }

    private static void storm(Trial trial, int updates) {
        List<Long> bad = new ArrayList<>();
        for (int i = 1; i <= updates; i++) {
            if (i % 5 == 2) {
                bad.add(trial.publishBadUpdate());
            } else if (i % 10 == 0) {
                trial.awaitLive(trial.publishUpdate());
            } else {
                trial.publishUpdate();
            }
            new Faults(trial).waitUpTo(100);
        }
        assertThat(trial.splitter.status("verdict"))
                .filteredOn(verdict -> !verdict.path("accepted").asBoolean())
                .extracting(verdict -> verdict.path("version").asLong())
                .containsAll(bad);
    }

    /** Producers' threads are left out: the pool of producers is bounded through its transactional ids. */
    private static Footprint footprint(Trial trial, Faults faults) {
        long threads = faults.taskManager()
                .jcmd("Thread.print")
                .lines()
                .filter(line -> line.startsWith("\"") && !line.contains("kafka-producer-network-thread"))
                .filter(line -> !line.contains("flink-pekko") && !line.contains("AsyncOperations"))
                .count();
        String histogram = faults.taskManager().jcmd("GC.class_histogram").strip();
        long heapBytes = Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
        FlinkJob job = trial.splitter.job();
        return new Footprint(threads, heapBytes, metrics(job));
    }

    private static int metrics(FlinkJob job) {
        // Flink fetches metrics when it is asked for them, and answers with those of the fetch before.
        Sandbox.await("metrics").until(() -> metricsFetched(job) > 0);
        job.awaitCheckpoint();
        metricsFetched(job);
        job.awaitCheckpoint();
        return metricsFetched(job);
    }

    private static int metricsFetched(FlinkJob job) {
        return job.get("").path("vertices").findValuesAsText("id").stream()
                .mapToInt(vertex -> job.get("/vertices/" + vertex + "/metrics").size())
                .sum();
    }
}
