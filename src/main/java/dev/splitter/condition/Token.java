package dev.splitter.condition;

import java.util.Locale;

/** A piece of a condition's text. For a string or a quoted name, {@code text} is what stands between the quotes. */
record Token(Kind kind, String text, int start, int end) {
    private static final int SHOWN = 60;

    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    /** Whether this is the given symbol, or the given keyword in any case. */
    boolean is(String spelling) {
        return (kind == Kind.SYMBOL || kind == Kind.WORD)
                && text.length() == spelling.length()
                && folded().equals(spelling);
    }

    String folded() {
        return text.toLowerCase(Locale.ROOT);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    String describe() {
        return switch (kind) {
            case END -> "the end of the condition";
            case STRING -> shorten(ConditionPrinter.quote(text));
            default -> "'" + shorten(text) + "'";
        };
    }

    ConditionException refuse(String message, String fix) {
        return new ConditionException(start, message, fix);
    }

    ConditionException expected(String what, String fix) {
        return refuse("expected " + what + ", but found " + describe(), fix);
    }

    static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= SHOWN
                ? text
                : text.substring(0, text.offsetByCodePoints(0, SHOWN)) + "...";
    }
}
