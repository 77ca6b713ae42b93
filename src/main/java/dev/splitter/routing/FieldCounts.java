package dev.splitter.routing;

import dev.splitter.json.JsonType;

/**
 * Running counts of the events in which a condition read a field and could not use it. An event counts at most once
 * for each. Only the router's thread writes; a metrics thread may read, and may see a count a little late.
 */
public final class FieldCounts {
    /** The number of fields that are counted by name. */
    public static final int MAX_FIELDS = 100;

    /** The path under which all further fields are counted together. */
    public static final String OTHERS = "(others)";

    private final String path;
    private long missing;
    private long wrongType;
    private long lastMissing = -1;
    private long lastWrongType = -1;

    FieldCounts(String path) {
        this.path = path;
    }

    /** As a condition spells it, with {@code []} for the elements under {@code any} or {@code all}: {@code items[].price}. */
    public String path() {
        return path;
    }

    public long missing() {
        return missing;
    }

    /** Null is a wrong type wherever the condition does not name it. */
    public long wrongType() {
        return wrongType;
    }

    void note(JsonType found, long event) {
        if (found == JsonType.MISSING) {
            missing += event == lastMissing ? 0 : 1;
            lastMissing = event;
        } else {
            wrongType += event == lastWrongType ? 0 : 1;
            lastWrongType = event;
        }
    }
}
