package dev.splitter.analysis.schema;

import dev.splitter.condition.ConditionPrinter;
import dev.splitter.condition.Operand;
import dev.splitter.format.Declared;
import dev.splitter.format.Event;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.rules.Dataset;
import dev.splitter.rules.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Schema} of the events that it is given. Not thread-safe. */
public final class SchemaSampler implements Consumer<Event> {
    private final EventViewer viewer;
    private final FieldTally tally = FieldTally.ofAllPaths();
    private final EventFormat declaring;
    private int schemas;
    private boolean declaredFit = true;
    private long events;
    private long tombstones;
    private long invalid;

    public SchemaSampler(EventFormat format) {
        this(format, format);
    }

    /** @param declaring the source's format, where the events are its views */
    public SchemaSampler(EventFormat format, EventFormat declaring) {
        this.declaring = declaring;
        viewer = new EventViewer(format);
    }

    @Override
    public void accept(Event event) {
        events++;
        byte[] json = viewer.fault(event) == null ? viewer.json(event) : null;
        if (event.value() == null) {
            tombstones++;
        } else if (json == null) {
            invalid++;
        } else {
            enterNewSchemas();
            tally.add(json);
        }
    }

    private void enterNewSchemas() {
        List<Declared> declared = declaring.declared();
        if (declared.size() != schemas) {
            schemas = declared.size();
            declaredFit = DeclaredFields.enter(DeclaredPlace.of(declared.stream()), tally.root());
        }
    }

    public Schema schema() {
        enterNewSchemas();
        List<Schema.Field> fields = new ArrayList<>();
        listChildren(tally.root(), new Place("", null, null, false), tally.root().present, fields);
        return new Schema(events, tombstones, invalid, List.copyOf(fields), tally.truncated() || !declaredFit);
    }

    /** A {@code fields} block to start from. It may have more columns than a branch takes. */
    public List<Dataset.Column> columns() {
        // Listing the fields also finds which objects are maps.
        schema();
        return ColumnProposal.of(tally.root());
    }

    private static void list(FieldStats stats, Place place, long parentPresent, List<Schema.Field> fields) {
        long present = Math.min(stats.present, parentPresent);
        Map<FieldType, Long> types = stats.types();
        List<String> examples =
                stats.examples.stream().map(FieldStats.Example::json).toList();
        DeclaredPlace declared = stats.declared;
        if (declared != null && !declared.isAnything() && stats.values() == stats.count(FieldType.NULL)) {
            declared.types().forEach(type -> types.putIfAbsent(type, 0L));
            examples = declared.symbols().stream()
                    .limit(FieldStats.EXAMPLES)
                    .map(Wording::jsonString)
                    .toList();
        }
        fields.add(new Schema.Field(
                place.path(),
                place.array(),
                place.element(),
                Collections.unmodifiableMap(types),
                present,
                examples,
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
