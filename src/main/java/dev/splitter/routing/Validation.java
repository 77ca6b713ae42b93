package dev.splitter.routing;

import dev.splitter.rules.Diagnostic;
import dev.splitter.rules.RuleFile;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.RuleTest;
import java.util.List;
import java.util.stream.Stream;

/**
 * A rule file that has been read and, if it could be, tested.
 *
 * @param failures the tests that failed, in the file's order
 */
public record Validation(RuleFile file, List<TestFailure> failures) {
    /**
     * A test that did not pass.
     *
     * @param index of the test in the file, from 0
     * @param actual where its event went, named as {@link RuleTest#expect()} names it
     * @param diagnostic says what was expected, what happened, and why
     */
    public record TestFailure(int index, RuleTest test, List<String> actual, Diagnostic diagnostic) {}

    public Validation {
        failures = List.copyOf(failures);
    }

    /** Whether the rules may go live. */
    public boolean ok() {
        return readable() && failures.isEmpty();
    }

    /** Whether there are {@link #rules()}, though their tests may have failed. */
    public boolean readable() {
        return file.rules() != null;
    }

    /** Only for a file that is {@link #readable()}. */
    public RuleSet rules() {
        RuleSet rules = file.rules();
        if (rules == null) {
            throw new IllegalStateException("the rule file has errors: " + file.errors());
        }
        return rules;
    }

    /** What is wrong with the file or else, with its tests. */
    public List<Diagnostic> errors() {
        return Stream.concat(file.errors().stream(), failures.stream().map(TestFailure::diagnostic))
                .toList();
    }
}
