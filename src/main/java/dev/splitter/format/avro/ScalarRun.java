package dev.splitter.format.avro;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Passes a long run of scalars that are not wanted, such as the columns of a wide row, in one small loop. Code for each
 * would not fit the processor's caches.
 */
final class ScalarRun implements Pass {
    private static final int MIN_LENGTH = 16;

    // What to do with a value. A positive number is its width.
    private static final int SIZED = -1;
    private static final int INT = -2;
    private static final int LONG = -3;
    private static final int OTHER = -4;

    private final Pass[] passes;
    private final int[] actions;

    /** For an optional value, the usual byte of the branch that is not null; else -1. */
    private final int[] present;

    private ScalarRun(List<Step> steps) {
        passes = steps.stream().map(step -> step.pass).toArray(Pass[]::new);
        actions = new int[passes.length];
        present = new int[passes.length];
        for (int index = 0; index < passes.length; index++) {
            AvroType type = steps.get(index).type;
            int branch = type.kind != Kind.UNION ? -1 : type.parts[0].kind == Kind.NULL ? 1 : 0;
            actions[index] = action(branch < 0 ? type : type.parts[branch]);
            present[index] = branch < 0 ? -1 : 2 * branch;
        }
    }

    /** The same plan with one step for each long run. Damage in a run does not learn its field. */
    static Step[] joinIn(Step[] plan) {
        List<Step> joined = new ArrayList<>();
        for (int from = 0, to = 0; from < plan.length; from = to) {
            while (to < plan.length && plan[to].pass != null && plan[to].field == null) {
                to++;
            }
            to = Math.max(to, from + 1);
            List<Step> run = Arrays.asList(plan).subList(from, to);
            joined.addAll(
                    run.size() < MIN_LENGTH
                            ? run
                            : List.of(new Step(new ScalarRun(run), plan[from].type, null, List.of())));
        }
        return joined.toArray(Step[]::new);
    }

    private static int action(AvroType type) {
        return switch (type.encoding) {
            case STRING -> SIZED;
            case INT -> INT;
            case LONG -> LONG;
            case BOOLEAN, FLOAT, DOUBLE, FIXED -> type.width;
            default -> OTHER;
        };
    }

    @Override
    public int over(byte[] bytes, int from) {
        int at = from;
        for (int index = 0; index < actions.length; index++) {
            int action = actions[index];
            int start = at;
            if (present[index] >= 0) {
                int branch = at < bytes.length ? bytes[at++] : -1;
                if (branch == (present[index] ^ 2)) {
                    continue;
                }
                action = branch == present[index] ? action : OTHER;
            }
            if (action == SIZED) {
                at = Varints.endOfSized(bytes, at);
            } else if (action == INT || action == LONG) {
                at = Varints.check(bytes, at, action == INT ? Varints.INT_BYTES : Varints.LONG_BYTES);
            } else if (action >= 0 && action <= bytes.length - at) {
                at += action;
            } else {
                at = passes[index].over(bytes, start);
            }
        }
        return at;
    }
}
