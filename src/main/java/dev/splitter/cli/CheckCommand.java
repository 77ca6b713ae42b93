package dev.splitter.cli;

import dev.splitter.analysis.Finding;
import dev.splitter.analysis.Lint;
import dev.splitter.routing.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Validate a rule file, run its tests and look for likely mistakes.",
            "Given events, it also finds misspelt fields, wrong types and branches that get nothing."
        },
        footer = {"  splitter check rules/shop.yaml", "  splitter check rules/shop.yaml rules/shop.jsonl --strict"})
final class CheckCommand extends EventsCommand {
    @Parameters(index = "0", paramLabel = "RULES", description = "The rule file.")
    private String rulesFile;

    @Parameters(index = "1", arity = "0..1", paramLabel = "EVENTS", description = EVENTS_HELP)
    private @Nullable String eventsFile;

    @Option(names = "--strict", description = "Let warnings fail the check too.")
    private boolean strict;

    private long events;

    @Override
    public Integer call() {
        Validation validation = files().validate(rulesFile);
        List<Finding> warnings = validation.readable() ? lint(validation) : List.of();
        boolean passed = validation.ok() && (!strict || warnings.isEmpty());
        int tests = validation.readable() ? validation.rules().tests().size() : 0;
        if (format.isJson()) {
            out().json(Json.of("ok", passed)
                    .and(
                            "errors",
                            validation.errors().stream()
                                    .map(DiagnosticReport::json)
                                    .toList())
                    .and(
                            "warnings",
                            warnings.stream().map(DiagnosticReport::json).toList())
                    .and("tests", tests)
                    .and("failedTests", validation.failures().size())
                    .and("events", events));
        } else {
            DiagnosticReport report = new DiagnosticReport(out(), validation.file());
            validation.errors().forEach(report::error);
            warnings.forEach(report::warning);
            out().line(
                            passed ? Style.GOOD : Style.BAD,
                            InputFiles.displayName(rulesFile) + ": " + summary(validation, tests, warnings.size())
                                    + ".");
        }
        return passed ? Exit.OK : Exit.FAILED;
    }

    private List<Finding> lint(Validation validation) {
        Lint lint = new Lint(validation.file());
        if (namesEvents(eventsFile)) {
            events = read(eventsFile, validation.rules().sources().get(0), EventHandler.of(lint));
        }
        return lint.findings();
    }

    private String summary(Validation validation, int tests, int warnings) {
        if (!validation.readable()) {
            return Words.count(validation.errors().size(), "error");
        }
        String tested = validation.ok()
                ? Words.count(tests, "test") + " passed"
                : validation.failures().size() + " of " + Words.count(tests, "test") + " failed";
        return (tests == 0 ? "valid, no tests" : tested) + ", " + Words.count(warnings, "warning")
                + (events == 0 ? "" : " on " + Words.count(events, "event"));
    }
}
