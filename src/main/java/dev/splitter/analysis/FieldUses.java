package dev.splitter.analysis;

import dev.splitter.condition.Condition;
import dev.splitter.condition.Expression;
import dev.splitter.condition.Operand;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields that one condition reads, and the types that it can use in each. */
final class FieldUses {
    static final Set<JsonType> NUMBER = Set.of(JsonType.INTEGER, JsonType.FLOAT);
    private static final Set<JsonType> STRING = Set.of(JsonType.STRING);
    private static final Set<JsonType> STRING_OR_ARRAY = Set.of(JsonType.STRING, JsonType.ARRAY);
    private static final Set<JsonType> STRING_OR_NUMBER = Set.of(JsonType.STRING, JsonType.INTEGER, JsonType.FLOAT);
    private static final Set<JsonType> UNSAID = Set.of();

    /** @param steps from the root of the event or key, through the arrays of any enclosing {@code any} or {@code all} */
    record Location(boolean inKey, List<Operand.Step> steps) {}

    /** All of one field's uses: {@code a == 1 or a == "1"} can use both types. */
    static final class Use {
        final Operand.Path first;
        final Set<JsonType> usable = EnumSet.noneOf(JsonType.class);
        boolean givenToTime;
        boolean comparedWithNumberInQuotes;

        Use(Operand.Path first) {
            this.first = first;
        }
    }

    record Pair(Condition.Comparison comparison, Location left, Location right) {}

    final Map<Location, Use> uses = new LinkedHashMap<>();
    final List<Pair> fieldToField = new ArrayList<>();

    FieldUses(Condition condition) {
        visit(condition, null);
    }

    private void visit(Condition condition, @Nullable Location element) {
        if (condition instanceof Condition.Comparison comparison) {
            Location left = compare(comparison.left(), comparison.right(), element);
            Location right = compare(comparison.right(), comparison.left(), element);
            if (left != null && right != null) {
                fieldToField.add(new Pair(comparison, left, right));
            }
        } else if (condition instanceof Condition.Between between) {
            for (Operand bound : List.of(between.low(), between.high())) {
                compare(between.subject(), bound, element);
                compare(bound, between.subject(), element);
            }
        } else if (condition instanceof Condition.In in) {
            read(in.subject(), UNSAID, element);
            if (in.subject() instanceof Operand.Path) {
                in.values().forEach(value -> compare(in.subject(), value, element));
            }
        } else if (condition instanceof Condition.TextTest test) {
            boolean contains = test.operator() == Condition.TextOperator.CONTAINS;
            read(test.subject(), contains ? STRING_OR_ARRAY : STRING, element);
            read(test.part(), contains ? UNSAID : STRING, element);
        } else if (condition instanceof Condition.Quantified each) {
            Location array = read(each.array(), Set.of(JsonType.ARRAY), element);
            visit(each.body(), array == null ? null : extend(array, List.of(new Operand.Index(0))));
        } else {
            boolean textual = condition instanceof Condition.Matches || condition instanceof Condition.Within;
            for (Expression child : condition.children()) {
                if (child instanceof Condition part) {
                    visit(part, element);
                } else {
                    read((Operand) child, textual ? STRING : UNSAID, element);
                }
            }
        }
    }

    private @Nullable Location compare(Operand operand, Operand other, @Nullable Location element) {
        Location location = read(operand, typeOf(other), element);
        Use use = uses.get(location);
        if (use != null && other instanceof Operand.Text text && FieldTree.isNumber(text.value())) {
            use.comparedWithNumberInQuotes = true;
        }
        return location;
    }

    /** Returns where the operand is, if it is a field. */
    private @Nullable Location read(Operand operand, Set<JsonType> usable, @Nullable Location element) {
        if (operand instanceof Operand.Path path) {
            Location location = path.root() != Operand.Root.ELEMENT
                    ? new Location(path.root() == Operand.Root.KEY, path.steps())
                    : element == null ? null : extend(element, path.steps());
            if (location != null) {
                uses.computeIfAbsent(location, unseen -> new Use(path)).usable.addAll(usable);
            }
            return location;
        }
        if (operand instanceof Operand.Call call && !call.arguments().isEmpty()) {
            Set<JsonType> taken = switch (call.function()) {
                case LOWER -> STRING;
                case LENGTH -> STRING_OR_ARRAY;
                default -> STRING_OR_NUMBER;
            };
            Use use = uses.get(read(call.arguments().get(0), taken, element));
            if (use != null && call.function() == Operand.Function.TIME) {
                use.givenToTime = true;
            }
        } else if (operand instanceof Operand.Arithmetic arithmetic) {
            arithmetic.children().forEach(term -> read(term, NUMBER, element));
        }
        return null;
    }

    private static Set<JsonType> typeOf(Operand operand) {
        if (operand instanceof Operand.Call call) {
            return switch (call.function()) {
                case LOWER, KEY, HEADER, TOPIC -> STRING;
                case LENGTH, NUMBER, TIME, BUCKET, PARTITION, TIMESTAMP -> NUMBER;
                case TOMBSTONE -> Set.of(JsonType.BOOLEAN);
            };
        }
        if (operand instanceof Operand.Decimal || operand instanceof Operand.Arithmetic) {
            return NUMBER;
        }
        return operand instanceof Operand.Text
                ? STRING
                : operand instanceof Operand.Bool ? Set.of(JsonType.BOOLEAN) : UNSAID;
    }

    private static Location extend(Location location, List<Operand.Step> more) {
        List<Operand.Step> steps = new ArrayList<>(location.steps());
        steps.addAll(more);
        return new Location(location.inKey(), steps);
    }
}
