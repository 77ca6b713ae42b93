package dev.splitter.format;

import dev.splitter.value.BadEventException;
import dev.splitter.value.WorkBudget;
import org.jspecify.annotations.Nullable;

/**
 * Checks events as a router does, and gives their JSON view for display and analysis. Any method may throw {@link
 * FormatUnavailableException}. Not for two threads.
 */
public final class EventViewer {
    private final WorkBudget budget = new WorkBudget();
    private final FormatReader reader;
    private final FieldTree nothingWanted;
    private final @Nullable EventViewer keys;

    public EventViewer(EventFormat format) {
        reader = format.newReader(budget);
        nothingWanted = reader.newTree();
        EventFormat keyFormat = format.keys();
        keys = keyFormat == null ? null : new EventViewer(keyFormat);
    }

    /** Why the event would go to errors under any rules; null for a valid event and for a tombstone. */
    public @Nullable BadEventException fault(Event event) {
        return fault(event.value(), event);
    }

    private @Nullable BadEventException fault(byte @Nullable [] value, Event event) {
        try {
            if (value != null) {
                budget.refill();
                nothingWanted.load(value, 0, event);
            }
            return null;
        } catch (BadEventException bad) {
            return bad;
        }
    }

    public boolean isValid(byte[] value) {
        return fault(SampleEvent.of(value)) == null;
    }

    /** The JSON view of an event that has no {@link #fault}; null for a tombstone, and for a view past its limit. */
    public byte @Nullable [] json(Event event) {
        return json(event.value(), event);
    }

    private byte @Nullable [] json(byte @Nullable [] value, Event event) {
        try {
            budget.refill();
            return value == null ? null : reader.jsonView(value, 0, event);
        } catch (BadEventException tooLarge) {
            // Loading only estimates the view's size, and a router needs no view.
            return null;
        }
    }

    /** What to show of any event: its JSON view, or its own bytes where it has none. */
    public byte @Nullable [] jsonOrRaw(Event event) {
        return jsonOrRaw(event.value(), event);
    }

    /** What to show of a key: its JSON view under a key format, else its own bytes. */
    public byte @Nullable [] key(Event event) {
        return keys == null ? event.key() : keys.jsonOrRaw(event.key(), event);
    }

    private byte @Nullable [] jsonOrRaw(byte @Nullable [] bytes, Event event) {
        byte[] view = fault(bytes, event) == null ? json(bytes, event) : null;
        return view == null ? bytes : view;
    }
}
