package dev.splitter.bench.matching;

import dev.splitter.bench.events.TenRules;
import dev.splitter.routing.Router;
import java.io.IOException;
import java.util.List;
import software.amazon.event.ruler.GenericMachine;

/** {@link TenRules} as event-ruler's patterns, each named by its bit. */
final class RulerTwin {
    private static final List<String> PATTERNS = """
            {"device": {"bot": [true]}}
            {"event": ["purchase"], "amount": [{"numeric": [">", 1000]}]}
            {"event": ["purchase", "refund"]}
            {"event": ["error"]}
            {"page": {"load_ms": [{"numeric": [">=", 2500]}]}}
            {"page": {"path": [{"prefix": "/checkout"}]}}
            {"user": {"tier": ["gold"]}}
            {"tags": ["promo"]}
            {"user": {"country": ["DE", "FR", "NL"]}}
            {"event": ["page_view"], "device": {"os": ["android", "ios"]}}
            """.lines().toList();

    private final GenericMachine<Integer> machine =
            GenericMachine.<Integer>builder().build();

    RulerTwin() throws IOException {
        for (int index = 0; index < PATTERNS.size(); index++) {
            machine.addRule(1 << index, PATTERNS.get(index));
        }
    }

    int matches(String event) throws Exception {
        int mask = 0;
        for (int bit : machine.rulesForJSONEvent(event)) {
            mask |= bit;
        }
        return mask == 0 ? 1 << Router.UNMATCHED : mask;
    }
}
