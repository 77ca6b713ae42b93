package dev.splitter.cli;

import dev.splitter.analysis.Finding;
import dev.splitter.analysis.Lint;
import dev.splitter.analysis.MoveCounter;
import dev.splitter.analysis.RuleChange;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.kafka.LiveRules;
import dev.splitter.kafka.RuleUpdate;
import dev.splitter.kafka.RuleVersion;
import dev.splitter.kafka.SplitterClient;
import dev.splitter.kafka.TopicPlan;
import dev.splitter.kafka.UpdateOutcome;
import dev.splitter.routing.Validation;
import dev.splitter.rules.Retention;
import dev.splitter.rules.RuleSet;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** A command that publishes rules: it shows what they change, publishes them, and waits for the job. */
abstract class UpdateCommand extends Subcommand {
    @Option(names = "--dry-run", description = "Check and show the change, but publish and create nothing.")
    private boolean dryRun;

    @Option(
            names = "--if-version",
            paramLabel = "N",
            description = "Refuse the update unless N is still the newest accepted version; 0 for none.")
    @Nullable
    Long ifVersion;

    @Option(
            names = {"-m", "--message"},
            paramLabel = "TEXT",
            description = "Why, for the history.")
    @Nullable
    String message;

    @Option(names = "--author", paramLabel = "NAME", description = "Who, for the history. Default: your login name.")
    private String author = System.getProperty("user.name");

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = Timeout.class,
            description = "How long to wait for the job, such as 10s or 2m. Default: 60s.")
    private Duration timeout = Duration.ofSeconds(60);

    @Option(names = "--create-topics", description = "Also create missing destinations outside <name>.*.")
    private boolean createTopics;

    @Mixin
    private SampleLimit limit;

    @Mixin
    KafkaOptions kafka;

    @Mixin
    FormatOption format;

    private @Nullable DiffReport diff;
    private List<Finding> warnings = List.of();
    private List<String> newTopics = List.of();

    /** Gives the exit status. */
    final int report(UpdateResult result) {
        if (format.isJson()) {
            out().json(result.json()
                    .and(
                            "warnings",
                            warnings.stream().map(DiagnosticReport::json).toList())
                    .and("newTopics", newTopics)
                    .and("diff", diff == null ? null : diff.json()));
        } else {
            result.print(out());
        }
        return result.outcome().status();
    }

    /** The rules must be {@code ok()}. */
    final UpdateResult update(KafkaCluster cluster, SplitterClient client, Validation validation) {
        RuleSet rules = validation.rules();
        String text = validation.file().text();
        // Read first: a version that is judged in between then still counts as waiting.
        boolean waiting = client.exists()
                && client.history().stream().anyMatch(version -> version.state() == RuleVersion.State.PENDING);
        LiveRules live = client.live().orElse(null);
        long liveVersion = live == null ? 0 : live.version();
        if (ifVersion != null && ifVersion != liveVersion) {
            return UpdateResult.conflict(null, ifVersion, liveVersion);
        }
        if (live != null
                && !waiting
                && live.text().lines().toList().equals(text.lines().toList())) {
            return UpdateResult.unchanged(liveVersion, client.outcome(liveVersion));
        }
        if (live != null && !Set.copyOf(live.rules().sources()).equals(Set.copyOf(rules.sources()))) {
            return UpdateResult.unfit(
                    liveVersion,
                    List.of("It changes `source`. For that, stop the job and start it with the new file."));
        }
        TopicPlan plan = cluster.plan(rules, createTopics);
        if (!plan.problems().isEmpty()) {
            return UpdateResult.unfit(liveVersion, plan.problems());
        }
        newTopics = plan.topicsToCreate();
        study(validation, live, cluster.sample(rules.sources(), limit.ofTopic()));
        if (!format.isJson()) {
            preview(validation);
        }
        if (dryRun) {
            return UpdateResult.dryRun(liveVersion);
        }
        plan.createTopics();
        long version = client.publish(new RuleUpdate(text, ifVersion, author, message));
        return UpdateResult.of(version, ifVersion, await(client, version));
    }

    private void study(Validation validation, @Nullable LiveRules live, List<KafkaEvent> recent) {
        Lint lint = new Lint(validation.file());
        recent.forEach(lint);
        warnings = lint.findings();
        if (live != null) {
            MoveCounter counter = new MoveCounter(live.rules(), validation.rules());
            recent.forEach(counter);
            diff = new DiffReport(RuleChange.between(live.rules(), validation.rules()), counter.moves());
        }
    }

    private void preview(Validation validation) {
        warnings.forEach(new DiagnosticReport(out(), validation.file())::warning);
        if (diff != null) {
            diff.print(out());
            out().blank();
        }
        if (!newTopics.isEmpty()) {
            out().line((dryRun ? "Would create " : "Creating ") + String.join(", ", newTopics) + ".");
        }
        out().flush();
    }

    private UpdateOutcome await(SplitterClient client, long version) {
        if (!format.isJson() && out().isTerminal()) {
            out().line(Style.FAINT, "Published version " + version + ". Waiting for the job...");
            out().flush();
        }
        UpdateOutcome outcome = client.await(version, timeout);
        out().erase(format.isJson() ? 0 : 1);
        return outcome;
    }

    static final class Timeout implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Duration time =
                    text.matches("[0-9]{1,9}") ? Duration.ofSeconds(Long.parseLong(text)) : Retention.parse(text);
            if (time == null || time.isNegative()) {
                throw new TypeConversionException("give a time such as 500ms, 10s or 2m");
            }
            return time;
        }
    }
}
