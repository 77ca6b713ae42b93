package dev.splitter.analysis;

import static dev.splitter.analysis.Expressions.show;

import dev.splitter.analysis.Finding.Kind;
import dev.splitter.condition.Condition;
import dev.splitter.condition.Expression;
import dev.splitter.condition.Operand;
import dev.splitter.condition.Operand.Function;
import dev.splitter.routing.Event;
import dev.splitter.rules.Places;
import dev.splitter.rules.RuleFile;
import dev.splitter.rules.RuleSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Looks for likely mistakes in legal rules. Events are optional, and let it find more. Not thread-safe. */
public final class Lint implements Consumer<Event> {
    private final RuleSet rules;
    private final Places places;
    private final TrafficLint traffic;
    private final FieldLint fields;

    /** The file must have no errors. */
    public Lint(RuleFile file) {
        rules = Objects.requireNonNull(file.rules(), "a rule file with errors cannot be linted");
        places = file.places();
        traffic = new TrafficLint(rules);
        fields = new FieldLint(rules);
    }

    @Override
    public void accept(Event event) {
        byte[] value = event.value();
        if (traffic.add(event) && value != null) {
            fields.add(value, event.key());
        }
    }

    /** In the file's order. A branch that no event can reach is not also blamed for getting none. */
    public List<Finding> findings() {
        Findings findings = new Findings(places);
        LogicLint logic = new LogicLint(rules, findings);
        for (int index = 0; index < rules.branches().size(); index++) {
            if (!rules.branches().get(index).enabled()) {
                continue;
            }
            logic.check(index);
            checkSecondsInLiterals(index, findings);
            fields.check(index, findings);
            if (findings.count(Kind.NEVER_MATCHES, index) + findings.count(Kind.SHADOWED, index) == 0) {
                traffic.checkMatched(index, findings);
                traffic.checkOverlaps(index, logic, findings);
            }
        }
        traffic.checkTombstones(findings);
        return findings.inFileOrder();
    }

    private void checkSecondsInLiterals(int index, Findings findings) {
        Expressions.nodes(rules.branches().get(index).condition())
                .filter(node -> isCall(node, Function.TIME) || comparesATime(node))
                .forEach(node -> node.children().stream()
                        .filter(child -> child instanceof Operand.Decimal && FieldTree.isEpochSeconds(show(child)))
                        .forEach(seconds -> findings.atField(
                                Kind.EPOCH_SECONDS,
                                index,
                                node,
                                show(seconds) + " looks like epoch seconds, but times are in milliseconds",
                                "multiply it by 1000, or write a date such as time(\"2026-01-01\")")));
    }

    private static boolean comparesATime(Expression node) {
        return (node instanceof Condition.Comparison || node instanceof Condition.Between)
                && node.children().stream()
                        .anyMatch(side -> isCall(side, Function.TIME) || isCall(side, Function.TIMESTAMP));
    }

    private static boolean isCall(Expression node, Function function) {
        return node instanceof Operand.Call call && call.function() == function;
    }
}
