package dev.splitter.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers a file's errors, so that they can be told all at once. */
final class Problems {
    private final Places places;
    private final Set<Diagnostic> found = new LinkedHashSet<>();

    Problems(Places places) {
        this.places = places;
    }

    Places places() {
        return places;
    }

    void add(int index, String path, String message, @Nullable String fix) {
        if (!overflows()) {
            add(places.atIndex(index, path, message, fix));
        }
    }

    void add(Diagnostic diagnostic) {
        if (!overflows()) {
            found.add(diagnostic);
        }
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    private boolean overflows() {
        return found.size() > RuleFile.MAX_ERRORS;
    }

    List<Diagnostic> inFileOrder() {
        List<Diagnostic> sorted = new ArrayList<>(found);
        sorted.sort(Comparator.comparingInt(Diagnostic::line).thenComparingInt(Diagnostic::column));
        if (overflows()) {
            Diagnostic next = sorted.remove(RuleFile.MAX_ERRORS);
            sorted.add(new Diagnostic(
                    next.file(),
                    next.line(),
                    next.column(),
                    "",
                    "there are more errors than the " + RuleFile.MAX_ERRORS + " shown",
                    null));
        }
        return sorted;
    }
}
