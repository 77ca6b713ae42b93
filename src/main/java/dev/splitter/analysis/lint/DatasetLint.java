package dev.splitter.analysis.lint;

import static dev.splitter.rules.Wording.quote;

import dev.splitter.analysis.lint.Finding.Kind;
import dev.splitter.analysis.schema.FieldTally;
import dev.splitter.condition.Operand;
import dev.splitter.condition.PathPattern;
import dev.splitter.format.Event;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.routing.Router;
import dev.splitter.routing.dataset.Removal;
import dev.splitter.rules.Branch;
import dev.splitter.rules.Dataset;
import dev.splitter.rules.RuleSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds paths in {@code remove} that lead nowhere, and copies that would go to errors. */
final class DatasetLint {
    private final RuleSet rules;
    private final Router router;
    private final EventViewer viewer;
    private final Map<PathPattern, Removal> unseen = new LinkedHashMap<>();
    /** The events as long as a path is unseen, for a guess at what was meant. */
    private final FieldTally spellings = FieldTally.ofAllPaths();

    private final long[] unfit = new long[RuleSet.MAX_BRANCHES];
    private final Map<Integer, String> firstReason = new HashMap<>();
    private Removal anyUnseen;
    private long events;

    DatasetLint(RuleSet rules, EventFormat format) {
        this.rules = rules;
        router = Router.compile(rules, format);
        viewer = new EventViewer(format);
        rules.branches().stream()
                .filter(Branch::enabled)
                .flatMap(branch -> removed(branch).stream())
                .forEach(path -> unseen.put(path, new Removal(List.of(path))));
        anyUnseen = new Removal(List.copyOf(unseen.keySet()));
    }

    private static List<PathPattern> removed(Branch branch) {
        return branch.dataset() instanceof Dataset.Remove remove ? remove.paths() : List.of();
    }

    /** The event has a value, and has passed the router. */
    void add(Event event) {
        if (router.reshaping() == 0) {
            return;
        }
        events++;
        router.route(event);
        for (int left = router.unfit(); left != 0; left &= left - 1) {
            int branch = Integer.numberOfTrailingZeros(left);
            if (unfit[branch]++ == 0) {
                firstReason.put(branch, router.whyUnfit(branch));
            }
        }
        byte[] view = unseen.isEmpty() ? null : viewer.json(event);
        if (view != null) {
            spellings.add(view);
            if (anyUnseen.occursIn(view)) {
                unseen.values().removeIf(path -> path.occursIn(view));
                anyUnseen = new Removal(List.copyOf(unseen.keySet()));
            }
        }
    }

    void check(int index, SchemaLint schemas, Findings findings) {
        Branch branch = rules.branches().get(index);
        List<PathPattern> paths = removed(branch);
        for (int at = 0; at < paths.size() && findings.hasRoomFor(Kind.UNUSED_REMOVE, index); at++) {
            PathPattern path = paths.get(at);
            boolean ruledOut = schemas.rulesOut(path);
            // An event may have more than its JSON Schema lists, and then the path is at work.
            if (unseen.containsKey(path) && (ruledOut || events > 0)) {
                findings.inSetting("remove[" + at + "]")
                        .atBranch(
                                Kind.UNUSED_REMOVE,
                                index,
                                (ruledOut ? "no schema has " : "none of the " + events + " events has ")
                                        + quote(path.toString()) + ", so nothing is removed there",
                                guess(path));
            }
        }
        if (unfit[index] > 0) {
            findings.inSetting(paths.isEmpty() ? "fields" : "remove")
                    .atBranch(
                            Kind.UNFIT_VALUE,
                            index,
                            "the copies of " + unfit[index] + " of the " + events
                                    + " events would go to errors; in the first, " + firstReason.get(index),
                            paths.isEmpty()
                                    ? "give the field another type or none, or convert its value"
                                    : "remove the whole string, or pick what may be seen with 'fields'");
        }
    }

    private String guess(PathPattern path) {
        List<Operand.Step> steps = path.steps().stream()
                .filter(step -> step != PathPattern.Wildcard.ANY_DEPTH)
                .<Operand.Step>map(step ->
                        step instanceof PathPattern.Name name ? new Operand.Name(name.name()) : new Operand.Index(0))
                .toList();
        return FieldHints.nearest(spellings.root(), List.of(), new Operand.Path(Operand.Root.EVENT, steps, 0))
                .map(near -> "did you mean " + near.replace("[0]", "[]") + "?")
                .orElse("check its spelling: a misspelt path lets the field through");
    }
}
