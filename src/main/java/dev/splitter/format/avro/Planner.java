package dev.splitter.format.avro;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the plans of one tree of wanted fields, as events need them. */
final class Planner {
    // Laying a record out flat saves a call, but would never end for one that recurs, and can double at each level.
    private static final int FLAT_LEVELS = 6;
    private static final int FLAT_FIELDS = 5_000;

    private final Map<@Nullable AvroField, Map<AvroType, Step[]>> plans = new HashMap<>();
    private int flatFieldsLeft = FLAT_FIELDS;

    /** The steps that pass a value of this type, and note it and what is wanted of it. */
    Step[] plan(AvroType type, @Nullable AvroField field) {
        Map<AvroType, Step[]> byType = plans.computeIfAbsent(field, unseen -> new HashMap<>());
        Step[] plan = byType.get(type);
        if (plan == null) {
            List<Step> steps = new ArrayList<>();
            add(type, field, List.of(), steps);
            plan = steps.toArray(Step[]::new);
            byType.put(type, plan);
        }
        return plan;
    }

    /** The plan of a union's branch, of a record, or of the items of an array or a map that are not wanted. */
    Step[] inner(Step step, int part) {
        Step[] plan = step.plans[part];
        if (plan == null) {
            AvroType type = step.type.kind == Kind.RECORD ? step.type : step.type.parts[part];
            plan = plan(type, step.hasItems() ? null : step.field);
            step.plans[part] = plan;
        }
        return plan;
    }

    private void add(AvroType type, @Nullable AvroField field, List<String> path, List<Step> steps) {
        if (type.empty && field == null) {
            return;
        }
        if (type.isOptionalScalar()) {
            steps.add(new Step(Passes.optional(type, field), type, field, path));
        } else if (type.kind == Kind.UNION
                || (type.kind == Kind.RECORD && !path.isEmpty() && !mayFlatten(type, path))) {
            steps.add(new Step(null, type, field, path));
        } else if (type.height == 0) {
            steps.add(new Step(Passes.scalar(type, field), type, field, path));
        } else if (field == null) {
            addContent(type, null, path, steps);
        } else {
            steps.add(new Step(Passes.opening(type, field), type, field, path));
            addContent(type, field, path, steps);
            steps.add(new Step(Passes.closing(field), type, field, path));
        }
    }

    private boolean mayFlatten(AvroType record, List<String> path) {
        if (path.size() > FLAT_LEVELS || record.parts.length > flatFieldsLeft) {
            return false;
        }
        flatFieldsLeft -= record.parts.length;
        return true;
    }

    private void addContent(AvroType type, @Nullable AvroField field, List<String> path, List<Step> steps) {
        if (type.kind != Kind.RECORD) {
            steps.add(new Step(null, type, field, path));
            return;
        }
        for (int index = 0; index < type.parts.length; index++) {
            byte[] name = type.encodedNames[index];
            add(
                    type.parts[index],
                    field == null ? null : field.wanted(name, 0, name.length),
                    Stream.concat(path.stream(), Stream.of(type.names.get(index)))
                            .toList(),
                    steps);
        }
    }
}
