package dev.splitter.analysis;

import dev.splitter.analysis.Cut.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A set of values, as stretches of the line that {@link Cut} describes.
 *
 * @param cuts ascending; the first opens a stretch, the second closes it, and so on
 */
record Values(List<Cut> cuts) {
    static final Values NONE = new Values(List.of());
    static final Values ALL = between(Cut.startOf(Kind.MISSING), Cut.startOf(Kind.END));

    private interface Rule {
        boolean keeps(boolean inFirst, boolean inSecond);
    }

    static Values between(Cut start, Cut end) {
        return start.compareTo(end) < 0 ? new Values(List.of(start, end)) : NONE;
    }

    static Values of(Kind... kinds) {
        return union(Arrays.stream(kinds)
                .map(kind -> between(Cut.startOf(kind), Cut.endOf(kind)))
                .toList());
    }

    /** Joins halves, so that a long list costs no more than sorting it. */
    static Values union(List<Values> sets) {
        if (sets.size() <= 1) {
            return sets.isEmpty() ? NONE : sets.get(0);
        }
        int half = sets.size() / 2;
        return union(sets.subList(0, half)).or(union(sets.subList(half, sets.size())));
    }

    boolean isEmpty() {
        return cuts.isEmpty();
    }

    Values and(Values other) {
        return combine(other, (first, second) -> first && second);
    }

    Values or(Values other) {
        return combine(other, (first, second) -> first || second);
    }

    Values without(Values other) {
        return combine(other, (first, second) -> first && !second);
    }

    Values complement() {
        return ALL.without(this);
    }

    private Values combine(Values other, Rule rule) {
        List<Cut> result = new ArrayList<>();
        int mine = 0;
        int theirs = 0;
        while (mine < cuts.size() || theirs < other.cuts.size()) {
            int order = mine == cuts.size()
                    ? 1
                    : theirs == other.cuts.size() ? -1 : cuts.get(mine).compareTo(other.cuts.get(theirs));
            Cut cut = order <= 0 ? cuts.get(mine) : other.cuts.get(theirs);
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
            if (rule.keeps(mine % 2 == 1, theirs % 2 == 1) != (result.size() % 2 == 1)) {
                result.add(cut);
            }
        }
        return new Values(result);
    }
}
