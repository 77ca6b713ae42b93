package dev.splitter.analysis;

import static dev.splitter.analysis.Expressions.show;

import dev.splitter.analysis.FieldUses.Location;
import dev.splitter.analysis.FieldUses.Use;
import dev.splitter.analysis.Finding.Kind;
import dev.splitter.condition.Condition;
import dev.splitter.condition.Condition.Relation;
import dev.splitter.condition.Operand;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.Wording;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds the fields that conditions read against those that events have. */
final class FieldLint {
    private final FieldTree values = FieldTree.ofPinnedPaths();
    private final FieldTree keys = FieldTree.ofPinnedPaths();
    private final JsonCheck check = new JsonCheck();
    private final List<FieldUses> branches;
    private final boolean readsKeys;

    FieldLint(RuleSet rules) {
        branches = rules.branches().stream()
                .map(branch -> new FieldUses(branch.enabled() ? branch.condition() : new Condition.Constant(false)))
                .toList();
        branches.forEach(branch -> branch.uses.keySet().forEach(this::stats));
        readsKeys = !keys.root.children.isEmpty();
    }

    /** The value has passed the router. */
    void add(byte[] value, byte @Nullable [] key) {
        values.add(value);
        if (readsKeys && key != null && check.isValid(key)) {
            keys.add(key);
        }
    }

    void check(int branch, Findings findings) {
        FieldUses fields = branches.get(branch);
        fields.uses.forEach((location, use) -> {
            FieldStats root = tree(location).root;
            FieldStats stats = stats(location);
            if (stats.present > 0) {
                checkType(branch, use, stats, findings);
                checkSeconds(branch, use, stats, findings);
            } else if (root.present > 0
                    && findings.count(Kind.UNKNOWN_FIELD, branch) < Findings.MAX_OF_A_KIND_IN_A_BRANCH
                    && !isInsideAbsentArray(location, fields)) {
                findings.atField(
                        Kind.UNKNOWN_FIELD,
                        branch,
                        use.first,
                        "the field " + show(use.first) + " is in none of the " + root.present + " events",
                        FieldHints.fix(root, location, use.first));
            }
        });
        fields.fieldToField.forEach(pair -> checkPair(branch, pair, findings));
    }

    /** The array has a finding of its own, or is always empty. */
    private boolean isInsideAbsentArray(Location location, FieldUses fields) {
        Use use = fields.uses.get(location);
        if (use == null || use.first.root() != Operand.Root.ELEMENT) {
            return false;
        }
        int element = location.steps().size() - use.first.steps().size();
        return stats(new Location(location.inKey(), location.steps().subList(0, element))).present == 0;
    }

    private static void checkType(int branch, Use use, FieldStats stats, Findings findings) {
        String field = show(use.first);
        Set<JsonType> seen = typesBesidesNull(stats);
        boolean wantsNumber = use.usable.contains(JsonType.INTEGER);
        boolean wantsString = use.usable.contains(JsonType.STRING);
        long numbers = stats.count(JsonType.INTEGER) + stats.count(JsonType.FLOAT);
        String message;
        String fix;
        if (wantsNumber && !wantsString && stats.numbersAsStrings > 0) {
            message = field + " is a number in a string in " + stats.numbersAsStrings + " of " + stats.values()
                    + " cases, and those never compare with a number";
            fix = "write number(" + field + ")";
        } else if (use.comparedWithNumberInQuotes && !wantsNumber && numbers > 0) {
            message = field + " is a number in " + numbers + " of " + stats.values()
                    + " cases, and is compared with a string";
            fix = "write number(" + field + ") and leave the quotes off the value";
        } else if (!use.usable.isEmpty() && !seen.isEmpty() && Collections.disjoint(seen, use.usable)) {
            message = field + " is " + words(seen) + " in these events, but the condition needs " + words(use.usable);
            fix = seen.contains(JsonType.ARRAY)
                    ? "look inside with 'contains', any() or all()"
                    : stats.examples.isEmpty()
                            ? "name a field inside it"
                            : "its values look like "
                                    + Wording.shorten(stats.examples.get(0).json());
        } else {
            return;
        }
        findings.atField(Kind.WRONG_TYPE, branch, use.first, message, fix);
    }

    private static void checkSeconds(int branch, Use use, FieldStats stats, Findings findings) {
        if (use.givenToTime && stats.epochSeconds > 0) {
            String field = show(use.first);
            findings.atField(
                    Kind.EPOCH_SECONDS,
                    branch,
                    use.first,
                    field + " looks like epoch seconds in " + stats.epochSeconds + " of " + stats.values()
                            + " cases, but time() takes milliseconds and reads those as 1970",
                    "write time(" + (stats.numbersAsStrings > 0 ? "number(" + field + ")" : field) + " * 1000)");
        }
    }

    private void checkPair(int branch, FieldUses.Pair pair, Findings findings) {
        Condition.Comparison comparison = pair.comparison();
        FieldStats left = stats(pair.left());
        FieldStats right = stats(pair.right());
        Set<JsonType> leftTypes = typesBesidesNull(left);
        Set<JsonType> rightTypes = typesBesidesNull(right);
        boolean ordered = comparison.relation() != Relation.EQUAL && comparison.relation() != Relation.NOT_EQUAL;
        if (!leftTypes.isEmpty() && !rightTypes.isEmpty() && Collections.disjoint(leftTypes, rightTypes)) {
            findings.atField(
                    Kind.WRONG_TYPE,
                    branch,
                    comparison,
                    show(comparison) + " compares " + words(leftTypes) + " with " + words(rightTypes),
                    "use number() on a number that is sent as a string");
        } else if (ordered && (hasOnlyNumbersInStrings(left) || hasOnlyNumbersInStrings(right))) {
            findings.atField(
                    Kind.WRONG_TYPE,
                    branch,
                    comparison,
                    show(comparison) + " orders numbers that are sent as strings, so \"9\" comes after \"10\"",
                    "use number() on both sides");
        }
    }

    private static boolean hasOnlyNumbersInStrings(FieldStats stats) {
        return stats.numbersAsStrings > 0 && stats.numbersAsStrings == stats.count(JsonType.STRING);
    }

    /** Integers stand for all numbers, since conditions make no difference. */
    private static Set<JsonType> typesBesidesNull(FieldStats stats) {
        return stats.types().keySet().stream()
                .filter(type -> type != JsonType.NULL)
                .map(type -> type == JsonType.FLOAT ? JsonType.INTEGER : type)
                .collect(Collectors.toSet());
    }

    private static String words(Collection<JsonType> types) {
        return types.stream()
                .sorted()
                .map(type -> switch (type) {
                    case INTEGER, FLOAT -> "a number";
                    case ARRAY, OBJECT -> "an " + type.word();
                    default -> "a " + type.word();
                })
                .distinct()
                .collect(Collectors.joining(" or "));
    }

    private FieldStats stats(Location location) {
        return tree(location).pin(location.steps());
    }

    private FieldTree tree(Location location) {
        return location.inKey() ? keys : values;
    }
}
