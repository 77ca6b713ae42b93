package dev.splitter.rules;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts users' words into messages. */
public final class Wording {
    private static final int LONGEST_QUOTE = 80;
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069\\uFEFF\\uFFFE\\uFFFF]");

    private Wording() {}

    public static String quote(String text) {
        return "'" + shorten(text) + "'";
    }

    public static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE - 3)) + "...";
    }

    /** A double-quoted string that JSON and YAML read alike. */
    public static String jsonString(String text) {
        return '"' + printable(new String(JsonStringEncoder.getInstance().quoteAsString(text))) + '"';
    }

    /** Spells out, as JSON escapes, the characters that would break a line or steer a terminal. */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        String.format("\\u%04x", (int) found.group().charAt(0))));
    }
}
