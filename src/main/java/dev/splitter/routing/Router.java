package dev.splitter.routing;

import dev.splitter.json.BadEventException;
import dev.splitter.rules.Branch;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A rule set, compiled. Destinations are a bit mask: bit i is branch i of the file, and {@link #UNMATCHED} and {@link
 * #ERRORS} are the numbers of two more bits. A router keeps its working state between events, so each thread needs
 * its own.
 */
public final class Router {
    public static final int UNMATCHED = RuleSet.MAX_BRANCHES;
    public static final int ERRORS = UNMATCHED + 1;

    private final RuleSet rules;
    private final boolean firstMatch;
    private final Evaluation evaluation = new Evaluation();
    private final BooleanSupplier[] tests;
    private @Nullable Probes probes;
    private boolean followed;
    private String errorReason = "";

    private Router(RuleSet rules) {
        this.rules = rules;
        firstMatch = rules.strategy() == Strategy.FIRST_MATCH;
        ConditionCompiler compiler = new ConditionCompiler(evaluation);
        tests = new BooleanSupplier[rules.branches().size()];
        for (int index = 0; index < tests.length; index++) {
            Branch branch = rules.branches().get(index);
            tests[index] = branch.enabled() ? compiler.compile(branch.condition(), evaluation.scope) : () -> false;
        }
    }

    public static Router compile(RuleSet rules) {
        return new Router(rules);
    }

    public static boolean includes(int destinations, int bit) {
        return (destinations & (1 << bit)) != 0;
    }

    public RuleSet rules() {
        return rules;
    }

    /** Where the event goes. Never empty: the bit for unmatched is set also where the rules drop such events. */
    public int route(Event event) {
        return evaluate(event, firstMatch, true);
    }

    /** What {@link #route} would give under broadcast: every enabled branch that holds, else unmatched or errors. */
    public int matches(Event event) {
        return evaluate(event, false, false);
    }

    /** Why the last event that went to errors did. */
    public String errorReason() {
        return errorReason;
    }

    /** The work that the last event took, in the steps of {@link dev.splitter.json.Budget}. */
    public long stepsSpent() {
        return followed ? probes().stepsSpent() : evaluation.budget.spent();
    }

    public Explanation explain(Event event) {
        int destinations = evaluate(event, firstMatch, false);
        if (includes(destinations, ERRORS)) {
            return new Explanation(destinations, errorReason, List.of());
        }
        return new Explanation(destinations, null, probes().explain(event, followed, destinations));
    }

    /** The branch names in a mask, in the file's order, then {@code unmatched} and {@code errors}. */
    public List<String> names(int destinations) {
        List<String> names = new ArrayList<>();
        for (int bit = 0; bit <= ERRORS; bit++) {
            if (includes(destinations, bit)) {
                names.add(
                        bit == ERRORS
                                ? RuleSet.ERRORS
                                : bit == UNMATCHED
                                        ? RuleSet.UNMATCHED
                                        : rules.branches().get(bit).name());
            }
        }
        return names;
    }

    /** One entry for each field that the rules name. The list is fixed, and {@link #route} raises its counts. */
    public List<FieldCounts> fieldCounts() {
        return evaluation.counts();
    }

    private int evaluate(Event event, boolean firstOnly, boolean countFields) {
        try {
            followed = event.value() == null && rules.followsTombstones();
            if (followed) {
                return probes().follow(event, firstOnly);
            }
            evaluation.start(event, countFields);
            int mask = 0;
            for (int index = 0; index < tests.length; index++) {
                if (tests[index].getAsBoolean()) {
                    mask |= 1 << index;
                    if (firstOnly) {
                        break;
                    }
                }
            }
            return mask == 0 ? 1 << UNMATCHED : mask;
        } catch (BadEventException bad) {
            errorReason = bad.reason();
            return 1 << ERRORS;
        }
    }

    private Probes probes() {
        if (probes == null) {
            probes = new Probes(rules.branches());
        }
        return probes;
    }
}
