package dev.splitter.routing;

import dev.splitter.json.Budget;
import dev.splitter.json.JsonType;
import dev.splitter.json.JsonValue;
import dev.splitter.json.Utf8;
import java.util.Arrays;

/** Text operations on UTF-8. One code point's bytes never occur inside another's, so searching needs no decoding. */
final class Strings {
    /** Enough that the copies made for one event stay near 200 MB at the very most. */
    private static final int LOWER_STEPS = 30;

    private static final int CANDIDATE_STEPS = 4;

    private Strings() {}

    static boolean both(JsonValue text, JsonValue part) {
        return text.type() == JsonType.STRING && part.type() == JsonType.STRING;
    }

    static boolean startsWith(JsonValue text, JsonValue part) {
        return both(text, part) && part.length() <= text.length() && text.hasAt(text.start(), part);
    }

    static boolean endsWith(JsonValue text, JsonValue part) {
        return both(text, part) && part.length() <= text.length() && text.hasAt(text.end() - part.length(), part);
    }

    static boolean contains(JsonValue text, JsonValue part, Budget budget) {
        if (!both(text, part) || part.length() == 0) {
            return both(text, part);
        }
        byte[] bytes = text.bytes();
        int span = part.length() - 1;
        byte first = part.bytes()[part.start()];
        byte last = part.bytes()[part.start() + span];
        for (int at = text.start(), end = text.end() - span; at < end; at++) {
            if (bytes[at] == first && bytes[at + span] == last) {
                int agreed = mismatch(text, at, part);
                if (agreed < 0) {
                    return true;
                }
                budget.spend(CANDIDATE_STEPS + agreed / Long.BYTES);
            }
        }
        return false;
    }

    private static int mismatch(JsonValue text, int at, JsonValue part) {
        return Arrays.mismatch(text.bytes(), at, at + part.length(), part.bytes(), part.start(), part.end());
    }

    static int codePoints(JsonValue text) {
        int count = 0;
        for (int at = text.start(); at < text.end(); at++) {
            count += Utf8.continues(text.bytes()[at]) ? 0 : 1;
        }
        return count;
    }

    /** Goes letter by letter, since {@code String.toLowerCase} takes quadratic time on some text. */
    static void lower(JsonValue text, JsonValue result, Budget budget) {
        if (text.type() != JsonType.STRING) {
            result.setMissing();
            return;
        }
        budget.spend((long) LOWER_STEPS * text.length());
        byte[] bytes = text.bytes();
        // A few two-byte capitals have three-byte small letters.
        byte[] lower = result.buffer(text.length() + text.length() / 2);
        int length = 0;
        int previous = ' ';
        for (int at = text.start(); at < text.end(); ) {
            int codePoint = Utf8.codePointAt(bytes, at);
            at += Utf8.sequenceLength(bytes[at]);
            boolean finalSigma = codePoint == 'Σ'
                    && Character.isLetter(previous)
                    && (at == text.end() || !Character.isLetter(Utf8.codePointAt(bytes, at)));
            length = Utf8.put(finalSigma ? 'ς' : Character.toLowerCase(codePoint), lower, length);
            previous = codePoint;
        }
        result.setString(lower, 0, length);
    }
}
