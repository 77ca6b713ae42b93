package dev.splitter.bench.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.splitter.routing.Router;
import dev.splitter.rules.Strategy;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Ten rules for the events of {@link EventShape}, each as Splitter, SQL and code over a Jackson tree say it. */
public final class TenRules {
    public record Rule(String name, String condition, String sql, Predicate<JsonNode> tree) {}

    private static final Set<String> EUROPE = Set.of("DE", "FR", "NL");

    public static final List<Rule> RULES = List.of(
            new Rule(
                    "bots",
                    "device.bot == true",
                    "device.bot",
                    event -> event.path("device").path("bot").booleanValue()),
            new Rule(
                    "big_orders",
                    "event == \"purchase\" and amount > 1000",
                    "event = 'purchase' AND amount > 1000",
                    event -> is(event.path("event"), "purchase")
                            && event.path("amount").doubleValue() > 1000),
            new Rule(
                    "payments",
                    "event in [\"purchase\", \"refund\"]",
                    "event IN ('purchase', 'refund')",
                    event -> is(event.path("event"), "purchase") || is(event.path("event"), "refund")),
            new Rule("failures", "event == \"error\"", "event = 'error'", event -> is(event.path("event"), "error")),
            new Rule(
                    "slow_pages",
                    "page.load_ms >= 2500",
                    "page.load_ms >= 2500",
                    event -> event.path("page").path("load_ms").doubleValue() >= 2500),
            new Rule(
                    "checkout",
                    "page.path starts_with \"/checkout\"",
                    "page.path LIKE '/checkout%'",
                    event -> event.path("page").path("path").asText().startsWith("/checkout")),
            new Rule(
                    "gold_users",
                    "user.tier == \"gold\"",
                    "`user`.tier = 'gold'",
                    event -> is(event.path("user").path("tier"), "gold")),
            new Rule(
                    "promotions",
                    "tags contains \"promo\"",
                    "ARRAY_CONTAINS(tags, 'promo')",
                    event -> holds(event.path("tags"), "promo")),
            new Rule(
                    "europe",
                    "user.country in [\"DE\", \"FR\", \"NL\"]",
                    "`user`.country IN ('DE', 'FR', 'NL')",
                    event -> EUROPE.contains(event.path("user").path("country").asText())),
            new Rule(
                    "mobile_views",
                    "event == \"page_view\" and device.os in [\"android\", \"ios\"]",
                    "event = 'page_view' AND device.os IN ('android', 'ios')",
                    event -> is(event.path("event"), "page_view")
                            && (is(event.path("device").path("os"), "android")
                                    || is(event.path("device").path("os"), "ios"))));

    private TenRules() {}

    public static String yaml(String name, String source, Strategy strategy) {
        StringBuilder file = new StringBuilder(
                "name: %s\nsource: %s\nstrategy: %s\nbranches:\n".formatted(name, source, strategy.word()));
        RULES.forEach(rule -> file.append("  - name: %s\n    when: %s\n".formatted(rule.name(), rule.condition())));
        return file.toString();
    }

    /** The mask that {@link Router#route} gives under first-match. */
    public static int firstMatch(JsonNode event) {
        for (int i = 0; i < RULES.size(); i++) {
            if (RULES.get(i).tree().test(event)) {
                return 1 << i;
            }
        }
        return 1 << Router.UNMATCHED;
    }

    /** The mask that {@link Router#route} gives under broadcast. */
    public static int matches(JsonNode event) {
        int mask = 0;
        for (int i = 0; i < RULES.size(); i++) {
            if (RULES.get(i).tree().test(event)) {
                mask |= 1 << i;
            }
        }
        return mask == 0 ? 1 << Router.UNMATCHED : mask;
    }

    private static boolean is(JsonNode value, String text) {
        return text.equals(value.textValue());
    }

    private static boolean holds(JsonNode array, String text) {
        for (JsonNode element : array) {
            if (is(element, text)) {
                return true;
            }
        }
        return false;
    }
}
