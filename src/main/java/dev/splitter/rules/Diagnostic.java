package dev.splitter.rules;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong at one place of a rule file.
 *
 * @param line from 1
 * @param column from 1, in code points
 * @param path the setting, such as {@code name} or {@code branches[2].when}; empty for the whole file
 * @param message one line, with no control characters
 * @param fix the likely fix, where there is one
 */
public record Diagnostic(
        String file,
        int line,
        int column,
        String path,
        String message,
        @Nullable String fix) {

    public Diagnostic {
        message = Wording.printable(message);
        fix = fix == null ? null : Wording.printable(fix);
    }

    /** {@code file:line:column} */
    public String place() {
        return file + ":" + line + ":" + column;
    }

    @Override
    public String toString() {
        return place() + ": " + message + (fix == null ? "" : " (" + fix + ")");
    }
}
