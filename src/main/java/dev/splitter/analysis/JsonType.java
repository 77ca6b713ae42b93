package dev.splitter.analysis;

import java.util.Locale;

/** The types that a field's values can have. A number is an integer if it is written without a point or exponent. */
public enum JsonType {
    STRING,
    INTEGER,
    FLOAT,
    BOOLEAN,
    NULL,
    ARRAY,
    OBJECT;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
