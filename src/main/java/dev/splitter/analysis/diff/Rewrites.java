package dev.splitter.analysis.diff;

import dev.splitter.format.Event;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.routing.Router;
import dev.splitter.rules.Branch;
import dev.splitter.rules.Dataset;
import dev.splitter.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds, for each branch whose dataset changes, the first event that shows it. */
final class Rewrites {
    private final Router before;
    private final Router after;
    private final EventViewer oldViewer;
    private final EventViewer newViewer;
    private final List<Moves.Rewrite> found = new ArrayList<>();
    private int wanted;

    Rewrites(RuleSet before, EventFormat oldFormat, RuleSet after, EventFormat newFormat) {
        this.before = Router.compile(before, oldFormat);
        this.after = Router.compile(after, newFormat);
        oldViewer = new EventViewer(oldFormat);
        newViewer = new EventViewer(newFormat);
        for (int branch = 0; branch < after.branches().size(); branch++) {
            int old = earlier(branch);
            Dataset dataset = old < 0 ? null : before.branches().get(old).dataset();
            if (!RuleChange.written(dataset)
                    .equals(RuleChange.written(after.branches().get(branch).dataset()))) {
                wanted |= 1 << branch;
            }
        }
    }

    /** The old branch that wrote to this branch's topic, or -1. */
    private int earlier(int branch) {
        return before.rules().branches().stream()
                .map(Branch::topic)
                .toList()
                .indexOf(after.rules().branches().get(branch).topic());
    }

    void add(Event event, long number, int destinations) {
        if ((destinations & wanted) == 0 || event.value() == null) {
            return;
        }
        int from = before.route(event);
        after.route(event);
        for (int left = destinations & wanted; left != 0; left &= left - 1) {
            int branch = Integer.numberOfTrailingZeros(left);
            int old = earlier(branch);
            String was = old >= 0 && Router.includes(from, old) ? written(before, old, event, oldViewer) : null;
            String is = written(after, branch, event, newViewer);
            if (!is.equals(was)) {
                found.add(new Moves.Rewrite(after.rules().branches().get(branch).name(), number, was, is));
                wanted &= ~(1 << branch);
            }
        }
    }

    private static String written(Router router, int branch, Event event, EventViewer viewer) {
        return Objects.requireNonNull(MoveCounter.text(
                Router.includes(router.reshaping(), branch) ? router.value(branch, event) : viewer.jsonOrRaw(event)));
    }

    List<Moves.Rewrite> found() {
        return List.copyOf(found);
    }
}
