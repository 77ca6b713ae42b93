package dev.splitter.console;

import dev.splitter.rules.Diagnostic;

/**
 * Something to show beside one item of a draft.
 *
 * @param place a setting such as {@code branches[2].topic}, or a row such as {@code branches[2].rows[0][1]}
 * @param blocking whether it stands in the way of deploying
 */
record Mark(String place, String message, boolean blocking) {
    Mark {
        message = message.isEmpty() ? message : Character.toUpperCase(message.charAt(0)) + message.substring(1);
    }

    static Mark of(Diagnostic diagnostic, boolean blocking) {
        String fix = diagnostic.fix() == null ? "" : " (" + diagnostic.fix() + ")";
        return new Mark(diagnostic.path(), diagnostic.message() + fix, blocking);
    }
}
