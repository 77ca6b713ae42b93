package dev.splitter.console;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.splitter.kafka.LiveRules;
import dev.splitter.kafka.RuleUpdate;
import dev.splitter.kafka.RuleVersion;
import dev.splitter.kafka.SplitterClient;
import dev.splitter.kafka.TopicPlan;
import dev.splitter.routing.Event;
import dev.splitter.routing.RuleValidator;
import dev.splitter.routing.Validation;
import dev.splitter.rules.Diagnostic;
import dev.splitter.rules.RuleFileWriter;
import dev.splitter.rules.RuleSet;
import io.javalin.http.HttpStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reviews and publishes drafts and rollbacks, always on the condition that nobody else got there first. */
final class Deployments {
    private static final String AUTHOR = "console";

    /** The version that a draft started from. Its text tells it from a namesake of a splitter that was made again. */
    record Base(long version, String text) {
        static @Nullable Base of(@Nullable LiveRules rules) {
            return rules == null ? null : new Base(rules.version(), rules.text());
        }
    }

    record Request(
            Draft draft,
            @JsonSetter(nulls = Nulls.SET) @Nullable Base base,
            @JsonSetter(nulls = Nulls.SET) @Nullable String sampleId,
            String message) {}

    /**
     * @param base the newest version, which everything here is compared with
     * @param conflict what that version changed since the draft started; null if the draft started from it
     */
    record Review(
            @Nullable Base base,
            @Nullable List<Comparison.Change> conflict,
            boolean unchanged,
            Comparison comparison,
            MovesView moves,
            List<String> newTopics,
            List<String> problems) {}

    record Published(String name, long version, boolean isNew) {}

    private record Proposal(String text, RuleSet rules) {
        /** What is published is the text, so that is what is checked. */
        static Proposal of(String text) {
            Validation validation = RuleValidator.validate("the rule file", text);
            if (!validation.ok()) {
                throw new Refusal(
                        HttpStatus.UNPROCESSABLE_CONTENT,
                        "These rules cannot be deployed.",
                        validation.errors().stream().map(Diagnostic::toString).toList());
            }
            return new Proposal(text, validation.rules());
        }

        static Proposal of(Draft draft) {
            return of(RuleFileWriter.write(new CheckedDraft(draft).rules()));
        }
    }

    private final Splitters splitters;
    private final Samples samples;

    Deployments(Splitters splitters, Samples samples) {
        this.splitters = splitters;
        this.samples = samples;
    }

    Review review(Request request) {
        Proposal proposal = Proposal.of(request.draft());
        Sample sample = samples.find(request.sampleId());
        return review(proposal, request.base(), sample == null ? List.of() : sample.eventsFor(request.draft()));
    }

    Published deploy(Request request) {
        return publish(Proposal.of(request.draft()), request.base(), request.message());
    }

    Review reviewRollback(String name, long version) {
        SplitterClient client = splitters.existing(name);
        return review(accepted(client, version), Base.of(Splitters.newest(client)), List.of());
    }

    Published rollBack(String name, long version, Base base) {
        return publish(accepted(splitters.existing(name), version), base, "Roll back to version " + version);
    }

    private static Proposal accepted(SplitterClient client, long version) {
        if (client.history().stream()
                .noneMatch(entry -> entry.version() == version && entry.state() == RuleVersion.State.ACCEPTED)) {
            throw new Refusal(HttpStatus.NOT_FOUND, "Version " + version + " was never accepted.");
        }
        return Proposal.of(client.text(version));
    }

    /** {@code fallback} stands in for the recent events of a source that has none. */
    private Review review(Proposal proposal, @Nullable Base base, List<Event> fallback) {
        RuleSet rules = proposal.rules();
        LiveRules newest = newest(rules.name(), base);
        TopicPlan plan = splitters.cluster().plan(rules, false);
        List<? extends Event> recent =
                plan.problems().isEmpty() ? splitters.cluster().sample(rules.sources(), Sample.MAX_EVENTS) : List.of();
        List<? extends Event> events = recent.isEmpty() ? fallback : recent;
        boolean unchanged = newest != null && newest.rules().equals(rules);
        boolean conflict = base != null && !base.equals(Base.of(newest)) && !unchanged;
        return new Review(
                Base.of(newest),
                base != null && newest != null && conflict ? Comparison.changes(base.text(), newest.text()) : null,
                unchanged,
                Comparison.of(newest == null ? "" : newest.text(), proposal.text()),
                newest == null ? MovesView.first(rules, events) : MovesView.between(newest.rules(), rules, events),
                plan.topicsToCreate(),
                plan.problems());
    }

    /** The job holds the version to {@code if-version} too. Asking first keeps a lost race out of the history. */
    private synchronized Published publish(Proposal proposal, @Nullable Base base, String message) {
        String name = proposal.rules().name();
        LiveRules newest = newest(name, base);
        if (newest != null && !new Base(newest.version(), newest.text()).equals(base)) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    "Nothing was deployed: someone else has just deployed version " + newest.version() + ".");
        }
        List<String> problems =
                splitters.cluster().plan(proposal.rules(), false).problems();
        if (!problems.isEmpty()) {
            throw new Refusal(HttpStatus.UNPROCESSABLE_CONTENT, "These rules cannot run on this cluster.", problems);
        }
        RuleUpdate update = new RuleUpdate(
                proposal.text(), base == null ? 0 : base.version(), AUTHOR, message.isBlank() ? null : message.strip());
        return new Published(name, splitters.client(name).publish(update), base == null);
    }

    /** Null exactly where the draft is of a new splitter, whose {@code base} is null too. */
    private @Nullable LiveRules newest(String name, @Nullable Base base) {
        SplitterClient client = splitters.client(name);
        LiveRules newest = client.exists() ? Splitters.newest(client) : null;
        if (base == null && newest != null) {
            throw new Refusal(
                    HttpStatus.CONFLICT, "A splitter named " + name + " already exists. Choose another name.");
        }
        if (base != null && newest == null) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    name + " has been deleted. To make it again, export this draft and import it into a new splitter.");
        }
        return newest;
    }
}
