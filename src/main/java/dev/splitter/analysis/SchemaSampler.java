package dev.splitter.analysis;

import dev.splitter.condition.ConditionPrinter;
import dev.splitter.condition.Operand;
import dev.splitter.routing.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Schema} of the events that it is given. Not thread-safe. */
public final class SchemaSampler implements Consumer<Event> {
    private final JsonCheck check = new JsonCheck();
    private final FieldTree tree = FieldTree.ofAllPaths();
    private long events;
    private long tombstones;
    private long invalid;

    @Override
    public void accept(Event event) {
        events++;
        byte[] value = event.value();
        if (value == null) {
            tombstones++;
        } else if (check.isValid(value)) {
            tree.add(value);
        } else {
            invalid++;
        }
    }

    public Schema schema() {
        List<Schema.Field> fields = new ArrayList<>();
        listChildren(tree.root, new Place("", null, null, false), tree.root.present, fields);
        return new Schema(events, tombstones, invalid, List.copyOf(fields), tree.truncated());
    }

    private static void list(FieldStats stats, Place place, long parentPresent, List<Schema.Field> fields) {
        long present = Math.min(stats.present, parentPresent);
        fields.add(new Schema.Field(
                place.path(),
                place.array(),
                place.element(),
                Collections.unmodifiableMap(stats.types()),
                present,
                stats.examples.stream().map(FieldStats.Example::json).toList(),
                place.anyKey()));
        listChildren(stats, place, present, fields);
        if (stats.elements != null) {
            list(stats.elements, new Place(place.path() + "[0]", place.path(), ".", place.anyKey()), present, fields);
        }
    }

    private static void listChildren(FieldStats object, Place place, long present, List<Schema.Field> fields) {
        MapKeys.fold(object);
        object.children.forEach((name, child) -> list(child, place.child(name), present, fields));
        if (object.otherKeys != null) {
            list(object.otherKeys, place.then("*", "*", true), present, fields);
        }
    }

    private record Place(
            String path, @Nullable String array, @Nullable String element, boolean anyKey) {
        /** A keyword needs backticks only at the start of a path, so the printer is asked for both spellings. */
        Place child(String name) {
            List<Operand.Step> step = List.of(new Operand.Name(name));
            return then(
                    ConditionPrinter.print(new Operand.Path(Operand.Root.EVENT, step, 0)),
                    ConditionPrinter.print(new Operand.Path(Operand.Root.ELEMENT, step, 0))
                            .substring(1),
                    anyKey);
        }

        Place then(String first, String later, boolean wildcard) {
            return new Place(
                    path.isEmpty() ? first : path + "." + later,
                    array,
                    element == null ? null : element + (element.equals(".") ? "" : ".") + later,
                    wildcard);
        }
    }
}
