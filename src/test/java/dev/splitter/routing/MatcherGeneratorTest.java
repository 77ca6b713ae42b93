package dev.splitter.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.splitter.condition.Condition;
import dev.splitter.condition.RandomConditions;
import dev.splitter.format.Event;
import dev.splitter.format.SampleEvent;
import dev.splitter.format.json.RandomJson;
import dev.splitter.rules.Strategy;
import dev.splitter.rules.Tombstones;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MatcherGeneratorTest {
    @ParameterizedTest
    @EnumSource
    void aWarmRouterDecidesAndCountsAsAFreshOne(Strategy strategy) {
        Random random = new Random(5);
        RandomJson json = new RandomJson(random);
        RandomConditions conditions = new RandomConditions(random);
        for (int round = 0; round < 60; round++) {
            List<Condition> branches = Stream.generate(() -> conditions.condition(random.nextInt(4)))
                    .limit(random.nextInt(11))
                    .toList();
            Router fresh = Routers.of(strategy, Tombstones.EVALUATE, branches);
            // A tombstone leaves the counts of fields alone.
            Router warm =
                    Routers.warmUp(Router.compile(fresh.rules()), new SampleEvent(null, null, Map.of(), "in", 0, -1));
            for (int count = 0; count < 40; count++) {
                Event event = SampleEvent.of(json.object(3));

                assertThat(warm.route(event)).isEqualTo(fresh.route(event));
                assertThat(warm.stepsSpent()).isEqualTo(fresh.stepsSpent());
                assertThat(warm.matches(event)).isEqualTo(fresh.matches(event));
            }
            assertThat(warm.fieldCounts())
                    .usingRecursiveFieldByFieldElementComparatorOnFields("path", "missing", "wrongType")
                    .isEqualTo(fresh.fieldCounts());
        }
    }

    @Test
    void rulesTooLargeForOneMethodStillHold() {
        String chain = IntStream.range(0, 80)
                .mapToObj(index -> "not (n != " + index + ")")
                .collect(Collectors.joining(" or "));
        Router router = Routers.warmUp(
                Routers.of(
                        Strategy.BROADCAST,
                        Tombstones.EVALUATE,
                        chain,
                        "n > 0 and (" + chain + ") and (" + chain + ")",
                        "not ".repeat(99) + "n == 1"),
                SampleEvent.of("{\"n\":0}"));

        assertThat(Routers.route(router, "{\"n\":79}")).containsExactly("b0", "b1", "b2");
        assertThat(Routers.route(router, "{\"n\":1}")).containsExactly("b0", "b1");
        assertThat(Routers.route(router, "{\"n\":80}")).containsExactly("b2");
    }

    /** Else a job would keep something of every update. */
    @Test
    void theClassOfAReplacedRouterIsUnloaded() {
        WeakReference<Class<?>> generated = new WeakReference<>(
                MatcherGenerator.generate(List.of(() -> true)).getClass());

        await().until(() -> {
            System.gc();
            return generated.get() == null;
        });
    }
}
