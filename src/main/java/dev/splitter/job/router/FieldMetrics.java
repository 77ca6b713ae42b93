package dev.splitter.job.router;

import dev.splitter.routing.FieldCounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.flink.metrics.MetricGroup;

/** By field, the events in which it was missing or of the wrong type. The counts run on through updates. */
final class FieldMetrics {
    /** Flink cannot drop a metric, so fields that come and go must not add metrics for ever. */
    private static final int MAX_FIELDS = 500;

    private final MetricGroup group;
    private final Map<String, Long> earlierMissing = new HashMap<>();
    private final Map<String, Long> earlierWrongType = new HashMap<>();
    private List<FieldCounts> current = List.of();

    FieldMetrics(MetricGroup group) {
        this.group = group;
    }

    /** Reads on from the counts of a new router. */
    void follow(List<FieldCounts> fields) {
        synchronized (this) {
            for (FieldCounts field : current) {
                earlierMissing.computeIfPresent(field.path(), (path, sum) -> sum + field.missing());
                earlierWrongType.computeIfPresent(field.path(), (path, sum) -> sum + field.wrongType());
            }
            current = fields;
        }
        // A reporter may hold its own lock while it reads a gauge, so they are registered outside ours.
        fields.stream().map(FieldCounts::path).filter(this::admit).forEach(path -> {
            MetricGroup field = group.addGroup("field", path);
            field.gauge("missing", () -> total(path, earlierMissing, FieldCounts::missing));
            field.gauge("wrongType", () -> total(path, earlierWrongType, FieldCounts::wrongType));
        });
    }

    private synchronized boolean admit(String path) {
        if (earlierMissing.size() >= MAX_FIELDS || earlierMissing.containsKey(path)) {
            return false;
        }
        earlierMissing.put(path, 0L);
        earlierWrongType.put(path, 0L);
        return true;
    }

    private synchronized long total(String path, Map<String, Long> earlier, ToLongFunction<FieldCounts> count) {
        return earlier.getOrDefault(path, 0L)
                + current.stream()
                        .filter(field -> field.path().equals(path))
                        .mapToLong(count)
                        .sum();
    }
}
