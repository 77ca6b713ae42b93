package dev.splitter.routing;

/** The result of a condition in an explanation. */
public enum Outcome {
    TRUE,
    FALSE,
    /** It rests on an event that a followed tombstone deletes, or it ran into a limit. */
    UNKNOWN;

    static Outcome of(boolean holds) {
        return holds ? TRUE : FALSE;
    }

    Outcome negate() {
        return this == UNKNOWN ? UNKNOWN : of(this == FALSE);
    }
}
