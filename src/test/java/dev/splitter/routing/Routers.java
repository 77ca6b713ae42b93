package dev.splitter.routing;

import dev.splitter.codegen.GeneratedClass;
import dev.splitter.condition.Condition;
import dev.splitter.condition.ConditionParser;
import dev.splitter.format.Event;
import dev.splitter.format.SampleEvent;
import dev.splitter.rules.Branch;
import dev.splitter.rules.KeyFormat;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.Strategy;
import dev.splitter.rules.Tombstones;
import dev.splitter.rules.ValueFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Routers whose branches are named b0, b1 and so on. */
final class Routers {
    /** A branch with this condition is disabled. */
    static final String DISABLED = "disabled or true";

    private Routers() {}

    static Router of(String... conditions) {
        return of(Strategy.FIRST_MATCH, Tombstones.EVALUATE, conditions);
    }

    static Router of(Strategy strategy, Tombstones tombstones, String... conditions) {
        return of(
                strategy,
                tombstones,
                Stream.of(conditions).map(ConditionParser::parse).toList());
    }

    static Router of(Strategy strategy, Tombstones tombstones, List<Condition> conditions) {
        List<Branch> branches = new ArrayList<>();
        for (Condition condition : conditions) {
            String name = "b" + branches.size();
            boolean enabled = !condition.equals(ConditionParser.parse(DISABLED));
            branches.add(new Branch(name, "", "out." + name, null, null, enabled, condition, ""));
        }
        return Router.compile(new RuleSet(
                "out",
                "",
                List.of("in"),
                ValueFormat.JSON,
                KeyFormat.TEXT,
                strategy,
                branches,
                "out.other",
                "out.errors",
                tombstones,
                null,
                false,
                List.of()));
    }

    /** From here on the router runs generated code. */
    static Router warmUp(Router router, Event event) {
        for (int count = 0; count < GeneratedClass.WARM_UP_EVENTS; count++) {
            router.route(event);
        }
        return router;
    }

    static List<String> route(Router router, String json) {
        return router.names(router.route(SampleEvent.of(json)));
    }
}
