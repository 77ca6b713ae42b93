package dev.splitter.job.router;

import dev.splitter.job.plan.JobPlan;
import dev.splitter.kafka.KafkaFailure;
import dev.splitter.kafka.Topics;
import dev.splitter.rules.RuleSet;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks at the topics again and again, since their limits, partitions and permissions change under a running job. */
final class Surveyor implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofSeconds(10);

    /** A topic that the judge has just created may take a moment to reach every broker. */
    private static final int ATTEMPTS = 20;

    private static final Duration PAUSE = Duration.ofMillis(100);

    private record Finding(
            RuleSet rules,
            @Nullable Terrain terrain,
            @Nullable KafkaFailure failure) {}

    private final Topics topics;
    private final JobPlan plan;
    private final Consumer<String> onProblem;
    private final Chore chore = new Chore("look at the topics", PERIOD, this::lookAgain);
    private final AtomicReference<@Nullable Finding> news = new AtomicReference<>();
    private volatile @Nullable RuleSet watched;

    Surveyor(Topics topics, JobPlan plan, Consumer<String> onProblem) {
        this.topics = topics;
        this.plan = plan;
        this.onProblem = onProblem;
    }

    Terrain survey(RuleSet rules) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return Terrain.survey(topics, plan, rules);
            } catch (KafkaFailure e) {
                if (e.kind() != KafkaFailure.Kind.NOT_FOUND || attempt == ATTEMPTS) {
                    throw e;
                }
                Thread.sleep(PAUSE.toMillis());
            }
        }
    }

    void watch(RuleSet rules) {
        watched = rules;
    }

    /** The watched rules' terrain, if there is a new one. Throws where they can no longer be followed. */
    @Nullable
    Terrain news() {
        Finding finding = news.get() == null ? null : news.getAndSet(null);
        if (finding == null || !isWatched(finding.rules())) {
            return null;
        }
        if (finding.failure() != null) {
            throw finding.failure();
        }
        return finding.terrain();
    }

    private void lookAgain() {
        RuleSet rules = watched;
        if (rules == null) {
            return;
        }
        try {
            news.set(new Finding(rules, survey(rules), null));
        } catch (KafkaFailure e) {
            if (e.kind() != KafkaFailure.Kind.UNREACHABLE && isWatched(rules)) {
                news.set(new Finding(rules, null, e));
                onProblem.accept(String.valueOf(e.getMessage()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isWatched(RuleSet rules) {
        return rules == watched;
    }

    @Override
    public void close() {
        chore.close();
    }
}
