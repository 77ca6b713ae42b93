package dev.splitter.format.avro;

import dev.splitter.format.binary.TextViews;
import dev.splitter.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a plan step by step. It needs no stack, however deep the value is, and it tells damage its field. */
final class Interpreter {
    private final Frame outermost = new Frame(null);
    private final Value key = new Value();
    private final Planner planner;
    private final ScanLimits limits;

    Interpreter(Planner planner, ScanLimits limits) {
        this.planner = planner;
        this.limits = limits;
    }

    /** Passes a value that lies inside so many arrays and objects, and gives its end. */
    int run(Step[] first, byte[] bytes, int from, int levels) {
        Frame frame = outermost;
        Step[] plan = first;
        int index = 0;
        int depth = levels;
        int at = from;
        try {
            while (true) {
                if (index < plan.length) {
                    Step step = plan[index];
                    if (step.pass != null) {
                        at = step.pass.over(bytes, at);
                        index++;
                        continue;
                    }
                    int level = depth + step.path.size();
                    int part = 0;
                    if (step.type.kind == Kind.UNION) {
                        part = branch(step.type, bytes, at, level);
                        at = Varints.end(bytes, at);
                    }
                    frame = frame.push(plan, index, depth);
                    plan = planner.inner(step, part);
                    // As if an item had just ended, so that the first block is read like every other.
                    index = step.hasItems() ? plan.length : 0;
                    depth = step.hasItems() ? level + 1 : level;
                    continue;
                }
                Frame outer = frame.outer;
                if (outer == null) {
                    return at;
                }
                Step waiting = frame.plan[frame.index];
                if (waiting.hasItems() && --frame.itemsLeft <= 0) {
                    int head = at;
                    at = Blocks.endOfHead(bytes, head);
                    frame.itemsLeft = limits.admitBlock(waiting.type, bytes, head, at, depth);
                }
                if (frame.itemsLeft > 0) {
                    int keyAt = at;
                    at = waiting.type.kind == Kind.MAP ? Varints.endOfSized(bytes, keyAt) : at;
                    Step[] wanted = waiting.looksForKeys() ? wantedPlan(waiting, bytes, keyAt, at) : null;
                    plan = wanted == null ? planner.inner(waiting, 0) : wanted;
                    index = 0;
                } else {
                    plan = frame.plan;
                    index = frame.index + 1;
                    depth = frame.depth;
                    frame = outer;
                }
            }
        } catch (Damage damage) {
            throw frame.locate(index < plan.length ? damage.inside(plan[index].path) : damage);
        }
    }

    /** Passes the value of a map's entry if its key is wanted, and gives its end; else 0. */
    int runIfWanted(Step map, byte[] bytes, int keyAt, int keyEnd, int levels) {
        Step[] plan = wantedPlan(map, bytes, keyAt, keyEnd);
        return plan == null ? 0 : run(plan, bytes, keyEnd, levels);
    }

    /** The plan of the value of a map's entry; null if its key is not wanted. */
    private Step @Nullable [] wantedPlan(Step map, byte[] bytes, int keyAt, int keyEnd) {
        TextViews.ofUtf8(bytes, Varints.end(bytes, keyAt), keyEnd, key);
        AvroField field = Objects.requireNonNull(map.field).wanted(key.bytes(), key.start(), key.end());
        key.setMissing();
        if (field == null) {
            return null;
        }
        field.forget();
        return planner.plan(map.type.parts[0], field);
    }

    private int branch(AvroType union, byte[] bytes, int at, int depth) {
        int branch = Varints.readIndex(bytes, at, union.parts.length, "branch");
        limits.admit(union.parts[branch], 1, depth);
        return branch;
    }
}
