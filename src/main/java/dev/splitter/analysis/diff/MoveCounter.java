package dev.splitter.analysis.diff;

import dev.splitter.analysis.diff.Moves.Destination;
import dev.splitter.analysis.files.RecordPlace;
import dev.splitter.format.Event;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.routing.Router;
import dev.splitter.routing.RouterPair;
import dev.splitter.rules.RuleSet;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Routes each event by two rule sets and counts the {@link Moves}. Topics decide: renaming a branch that keeps its topic
 * moves nothing. Not thread-safe.
 */
public final class MoveCounter implements Consumer<Event> {
    private static final int SLOTS = Router.ERRORS + 1;
    private static final int EXAMPLES_OF_A_MOVE = 3;
    private static final int EXAMPLES_IN_ALL = 1_000;
    private static final int LONGEST_EXAMPLE = 4_096;

    private final RouterPair routers;
    private final EventViewer viewer;
    private final Rewrites rewrites;
    private final Side before;
    private final Side after;
    private final Map<Integer, Tally> tallies = new LinkedHashMap<>();
    private long events;
    private int examples;

    public MoveCounter(RuleSet before, RuleSet after, Function<RuleSet, EventFormat> formats) {
        EventFormat oldFormat = formats.apply(before);
        EventFormat newFormat = formats.apply(after);
        routers = new RouterPair(before, after, rules -> rules.equals(after) ? newFormat : oldFormat);
        viewer = new EventViewer(newFormat);
        rewrites = new Rewrites(before, oldFormat, after, newFormat);
        Map<String, Integer> topicNumbers = new HashMap<>();
        this.before = new Side(before, topicNumbers);
        this.after = new Side(after, topicNumbers);
    }

    /** The costly half of {@link #accept(Event)}, for other threads: one each. Its low bits are the new rules' mask. */
    public static ToLongFunction<Event> routing(RouterPair routers) {
        return event -> route(routers, event);
    }

    private static long route(RouterPair routers, Event event) {
        routers.route(event);
        long tombstones = (long) routers.firstTombstones(event) << SLOTS | routers.secondTombstones(event);
        return (tombstones << SLOTS | routers.first()) << SLOTS | routers.second();
    }

    @Override
    public void accept(Event event) {
        accept(event, route(routers, event));
    }

    /** Counts an event that a {@link #routing} of the same rules has seen. */
    public void accept(Event event, long routed) {
        events++;
        before.countTombstones(mask(routed, 3));
        after.countTombstones(mask(routed, 2));
        int from = mask(routed, 1);
        int to = mask(routed, 0);
        rewrites.add(event, events, to);
        if (before.topicsOfMask[from] == after.topicsOfMask[to]) {
            return;
        }
        Tally tally = tallies.computeIfAbsent(from << SLOTS | to, unseen -> new Tally());
        tally.count++;
        if (tally.count <= EXAMPLES_OF_A_MOVE && examples < EXAMPLES_IN_ALL) {
            examples++;
            tally.examples.add(new Moves.Example(events, RecordPlace.of(event, viewer), text(viewer.jsonOrRaw(event))));
        }
    }

    private static int mask(long routed, int index) {
        return (int) (routed >> (index * SLOTS)) & ((1 << SLOTS) - 1);
    }

    /** Why the new rules send this event to errors, if they do. */
    public @Nullable String errorReason(Event event) {
        routers.route(event);
        return routers.errorReason();
    }

    public Moves moves() {
        List<Moves.Move> moves = tallies.entrySet().stream()
                .map(entry -> new Moves.Move(
                        before.destinations(entry.getKey() >> SLOTS),
                        after.destinations(entry.getKey()),
                        entry.getValue().count,
                        List.copyOf(entry.getValue().examples)))
                .sorted(Comparator.comparingLong(Moves.Move::count).reversed())
                .toList();
        return new Moves(
                events, moves.stream().mapToLong(Moves.Move::count).sum(), moves, tombstones(), rewrites.found());
    }

    private List<Moves.TombstoneCount> tombstones() {
        return Stream.concat(after.tombstonesByTopic.keySet().stream(), before.tombstonesByTopic.keySet().stream())
                .distinct()
                .sorted()
                .map(topic -> new Moves.TombstoneCount(
                        topic,
                        before.tombstonesByTopic.getOrDefault(topic, 0L),
                        after.tombstonesByTopic.getOrDefault(topic, 0L)))
                .filter(count -> count.before() != count.after())
                .toList();
    }

    static @Nullable String text(byte @Nullable [] value) {
        if (value == null) {
            return null;
        }
        String text = new String(value, 0, Math.min(value.length, LONGEST_EXAMPLE), StandardCharsets.UTF_8);
        return value.length > LONGEST_EXAMPLE ? text + "..." : text;
    }

    private static final class Tally {
        final List<Moves.Example> examples = new ArrayList<>();
        long count;
    }

    private static final class Side {
        /** For each of the router's masks, a mask of topics, numbered alike on both sides. */
        final int[] topicsOfMask = new int[1 << SLOTS];

        final Map<String, Long> tombstonesByTopic = new HashMap<>();

        private final Map<Integer, Destination> outputs = new HashMap<>();

        Side(RuleSet rules, Map<String, Integer> topicNumbers) {
            rules.branches()
                    .forEach(branch -> outputs.put(outputs.size(), new Destination(branch.name(), branch.topic())));
            outputs.put(Router.UNMATCHED, new Destination(RuleSet.UNMATCHED, rules.unmatchedTopic()));
            outputs.put(Router.ERRORS, new Destination(RuleSet.ERRORS, rules.errorsTopic()));
            outputs.forEach((output, destination) -> {
                if (destination.topic() != null) {
                    topicNumbers.putIfAbsent(destination.topic(), topicNumbers.size());
                    int topic = 1 << topicNumbers.getOrDefault(destination.topic(), 0);
                    for (int mask = 0; mask < topicsOfMask.length; mask++) {
                        topicsOfMask[mask] |= (mask >> output & 1) * topic;
                    }
                }
            });
        }

        void countTombstones(int mask) {
            for (int left = mask; left != 0; left &= left - 1) {
                Destination destination = Objects.requireNonNull(outputs.get(Integer.numberOfTrailingZeros(left)));
                tombstonesByTopic.merge(destination.topic(), 1L, Long::sum);
            }
        }

        List<Destination> destinations(int mask) {
            return IntStream.range(0, SLOTS)
                    .filter(output -> (mask >> output & 1) != 0)
                    .mapToObj(outputs::get)
                    .toList();
        }
    }
}
