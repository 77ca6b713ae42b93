package dev.splitter.routing;

import static dev.splitter.routing.Routers.route;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.management.ThreadMXBean;
import dev.splitter.format.Event;
import dev.splitter.format.SampleEvent;
import dev.splitter.routing.Explanation.BranchResult;
import dev.splitter.routing.Trace.Seen;
import dev.splitter.rules.Strategy;
import dev.splitter.rules.Tombstones;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RouterTest {
    private static final String[] SIZES = {Routers.DISABLED, "n > 10", "n > 1"};

    @Test
    void firstMatchTakesTheFirstEnabledBranchThatHolds() {
        Router router = Routers.of(SIZES);

        assertThat(route(router, "{\"n\":50}")).containsExactly("b1");
        assertThat(route(router, "{\"n\":5}")).containsExactly("b2");
        assertThat(route(router, "{}")).containsExactly("unmatched");
        assertThat(router.names(router.matches(SampleEvent.of("{\"n\":50}")))).containsExactly("b1", "b2");
    }

    @Test
    void broadcastTakesEveryBranchThatHolds() {
        assertThat(route(Routers.of(Strategy.BROADCAST, Tombstones.EVALUATE, SIZES), "{\"n\":50}"))
                .containsExactly("b1", "b2");
    }

    @Test
    void aBrokenEventGoesToErrorsAndLeavesNothingBehind() {
        Router router = Routers.of("n == 1", "true");

        assertThat(route(router, "{\"n\":1,\"rest\":tru}")).containsExactly("errors");
        assertThat(router.errorReason()).contains("byte 15");
        assertThat(route(router, "{}")).containsExactly("b1");
    }

    @Test
    void anEvaluatedTombstoneHasNoFields() {
        Router router = Routers.of("exists(n)", "tombstone()");
        route(router, "{\"n\":1}");

        assertThat(tombstone(router, "k")).containsExactly("b1");
    }

    @Test
    void aFollowedTombstoneStopsAtTheFirstBranchThatItsKeyMakesCertain() {
        String[] conditions = {"key() == 'a' and n > 1", Routers.DISABLED, "key() == 'b' or header('h') == 'x'", "n > 1"
        };
        Router first = Routers.of(Strategy.FIRST_MATCH, Tombstones.FOLLOW, conditions);
        Router every = Routers.of(Strategy.BROADCAST, Tombstones.FOLLOW, conditions);

        assertThat(tombstone(first, "a")).containsExactly("b0", "b2", "b3", "unmatched");
        assertThat(tombstone(first, "b")).containsExactly("b2");
        assertThat(tombstone(every, "b")).containsExactly("b2", "b3");
    }

    @Test
    void aFollowedTombstoneAlsoReachesABranchForTombstones() {
        assertThat(tombstone(Routers.of(Strategy.FIRST_MATCH, Tombstones.FOLLOW, "tombstone()", "true"), "a"))
                .containsExactly("b0", "b1");
    }

    @Test
    void explainsEveryPartBesideTheValuesItSaw() {
        Trace trace = trace(
                "kind == 'sale' and not lower(user.name) == other", "{\"kind\":1.50,\"user\":{\"name\":\"A\\n\"}}");

        assertThat(trace.children())
                .extracting(Trace::text, Trace::outcome)
                .containsExactly(
                        tuple("kind == \"sale\"", Outcome.FALSE),
                        tuple("not (lower(user.name) == other)", Outcome.TRUE));
        assertThat(trace.children().get(0).values()).containsExactly(new Seen("kind", "1.50"));
        assertThat(trace.children().get(1).children().get(0).values())
                .containsExactly(
                        new Seen("lower(user.name)", "\"a\\n\""),
                        new Seen("user.name", "\"A\\n\""),
                        new Seen("other", null));
    }

    @Test
    void explainsAQuantifierByTheElementThatDecided() {
        Trace trace = trace("all(items, .n * 100 < 500)", "{\"items\":[{\"n\":1},{\"n\":9},{\"n\":2}]}");

        assertThat(trace.values()).contains(new Seen("items[1]", "{\"n\":9}"));
        assertThat(trace.children().get(0).values()).containsExactly(new Seen(".n * 100", "900"), new Seen(".n", "9"));
    }

    @Test
    void cutsALongValueBetweenCharacters() {
        assertThat(trace("s == 1", "{\"s\":\"" + "日".repeat(500) + "\"}").values())
                .containsExactly(new Seen("s", "\"" + "日".repeat(66) + "...\""));
    }

    @Test
    void tellsABranchThatHoldsFromOneThatIsTaken() {
        assertThat(Routers.of(SIZES).explain(SampleEvent.of("{\"n\":50}")).branches())
                .extracting(
                        BranchResult::enabled,
                        BranchResult::taken,
                        result -> result.trace() == null ? null : result.trace().outcome())
                .containsExactly(
                        tuple(false, false, null), tuple(true, true, Outcome.TRUE), tuple(true, false, Outcome.TRUE));
    }

    @Test
    void countsMissingAndMistypedFieldsOnceAnEventWhereTheyAreRead() {
        Router router = Routers.of("kind == 'sale' and (n > 5 or n < 0)", "any(items, .price > 1)", "exists(note)");
        route(router, "{\"kind\":\"sale\",\"n\":\"7\",\"items\":[{},{},{\"price\":null}]}");
        route(router, "{\"kind\":\"view\",\"items\":{}}");
        route(router, "{\"items\":[]}");
        tombstone(router, "k");
        router.explain(SampleEvent.of("{}"));

        assertThat(router.fieldCounts())
                .extracting(FieldCounts::path, FieldCounts::missing, FieldCounts::wrongType)
                .containsExactlyInAnyOrder(
                        tuple("kind", 1L, 0L),
                        tuple("n", 0L, 1L),
                        tuple("items", 0L, 1L),
                        tuple("items[].price", 1L, 1L),
                        tuple("note", 0L, 0L));
    }

    @Test
    void countsFieldsPastTheFirstHundredTogether() {
        Router router = Routers.of(
                IntStream.range(0, 500).mapToObj(index -> "f" + index).collect(Collectors.joining(" or ")));
        route(router, "{}");

        assertThat(router.fieldCounts())
                .hasSize(101)
                .last()
                .extracting(FieldCounts::path, FieldCounts::missing)
                .containsExactly("(others)", 1L);
    }

    @Test
    void allocatesNothingForStringsAndNumbers() {
        Router router =
                Routers.of("s == 'x' or s in ['y'] or n > 99.5 or n in [1] or s contains 'z' or any(a, .b < 0)");
        Event event = SampleEvent.of("{\"s\":\"caf\\u00e9\",\"n\":12.25,\"a\":[{\"b\":1}],\"other\":[true]}");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Routers.warmUp(router, event);
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int round = 0; round < 20_000; round++) {
            router.route(event);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
    }

    private static Trace trace(String condition, String json) {
        return Routers.of(condition)
                .explain(SampleEvent.of(json))
                .branches()
                .get(0)
                .trace();
    }

    private static List<String> tombstone(Router router, String key) {
        return router.names(router.route(new SampleEvent(null, key.getBytes(UTF_8), Map.of(), "in", 0, 0)));
    }
}
