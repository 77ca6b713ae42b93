package dev.splitter.routing;

import dev.splitter.codegen.GeneratedClass;
import dev.splitter.rules.Branch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The conditions of a rule set's branches, as tests of whatever event an {@link Evaluation} is at. */
final class CompiledBranches {
    interface Matcher {
        /** A bit for each branch that holds, or only for the first of them. */
        int match(boolean firstOnly);
    }

    private final List<BooleanSupplier> tests = new ArrayList<>();
    private Matcher matcher = this::interpret;
    private int events;

    CompiledBranches(List<Branch> branches, ConditionCompiler compiler, Scope scope) {
        for (Branch branch : branches) {
            tests.add(branch.enabled() ? compiler.compile(branch.condition(), scope) : () -> false);
        }
    }

    /** The branches that hold, or only the first of them, as a {@link Router}'s mask; unmatched if none does. */
    int match(boolean firstOnly) {
        int mask = matcher.match(firstOnly);
        return mask == 0 ? 1 << Router.UNMATCHED : mask;
    }

    private int interpret(boolean firstOnly) {
        if (++events == GeneratedClass.WARM_UP_EVENTS) {
            matcher = MatcherGenerator.generate(tests);
        }
        int mask = 0;
        for (int index = 0; index < tests.size() && !(firstOnly && mask != 0); index++) {
            mask |= tests.get(index).getAsBoolean() ? 1 << index : 0;
        }
        return mask;
    }
}
