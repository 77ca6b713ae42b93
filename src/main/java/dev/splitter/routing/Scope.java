package dev.splitter.routing;

import dev.splitter.condition.Operand;
import dev.splitter.json.Field;
import java.util.HashMap;
import java.util.Map;

/** What paths start from: the event, or the current element of one {@code any} or {@code all}. */
final class Scope {
    final Field root = new Field();

    /** The operands that rest on this scope. Equal operands share a source, so each is worked out once. */
    final Map<Operand, Source> sources = new HashMap<>();

    /** The path of the elements, such as {@code items[]}; empty for the event. */
    final String label;

    private long generation;

    Scope(String label) {
        this.label = label;
    }

    /** Moves on to the next event or element, which makes the values of all sources stale. */
    void advance() {
        generation++;
    }

    long generation() {
        return generation;
    }
}
