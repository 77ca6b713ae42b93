package dev.splitter.condition;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Estimates, from the text alone, what a pattern would cost RE2/J 1.8, which has no limits of its own. It writes
 * counted repeats out, so nested ones exhaust memory; it recurses on groups and choices; and its case folding never
 * ends on nine old Cyrillic letters. Whether the pattern is valid is left to RE2/J.
 */
final class RegexCost {
    private static final String ESCAPE = "\\\\(?:x\\{0*(?<hex>\\p{XDigit}{1,6})}|[pP]\\{[^}]*+}|.)";
    private static final Pattern PIECE = Pattern.compile(
            "\\\\Q(?<quoted>.*?)(?:\\\\E|\\z)|\\(\\?(?<flags>[a-zA-Z-]*+)[:)]|\\[\\^?|[*+?]\\??"
                    + "|\\{(?<min>0|[1-9]\\d{0,7})(?:,(?<max>0|[1-9]\\d{0,7})?)?}\\??|" + ESCAPE + "|.",
            Pattern.DOTALL);
    private static final Pattern CLASS_PIECE = Pattern.compile("\\[:\\^?[a-z]++:]|" + ESCAPE + "|.", Pattern.DOTALL);
    private static final int FIRST_UNFOLDABLE = 0x1C80;
    private static final int LAST_UNFOLDABLE = 0x1C88;
    private static final int UNICODE_TABLE_SIZE = 100;

    /** Instructions, and stack frames at worst. Doubles, because nested repeats would overflow a long. */
    private record Cost(double size, double frames) {
        static final Cost NONE = new Cost(0, 0);

        Cost plus(Cost other) {
            return new Cost(size + other.size, frames + other.frames);
        }
    }

    private final String regex;
    private final Deque<Cost> outerGroups = new ArrayDeque<>();
    private Cost beforeLast = Cost.NONE;
    private Cost last = Cost.NONE;
    private long tableSize;
    private boolean ignoresCase;
    private boolean spansUnfoldable;

    RegexCost(String regex) {
        this.regex = regex;
        Matcher piece = PIECE.matcher(regex);
        int at = 0;
        while (piece.region(at, regex.length()).lookingAt()) {
            at = regex.charAt(at) == '[' ? characterClass(piece.end()) : take(piece);
        }
        while (!outerGroups.isEmpty()) {
            closeGroup();
        }
    }

    long size() {
        return (long) Math.min(Integer.MAX_VALUE, beforeLast.plus(last).size());
    }

    long frames() {
        return (long) beforeLast.plus(last).frames();
    }

    /** What Unicode classes add to {@link #size}; the copies of a repeat share their tables. */
    long tableSize() {
        return tableSize;
    }

    boolean foldsForever() {
        return ignoresCase && spansUnfoldable;
    }

    private int take(Matcher piece) {
        String text = piece.group();
        String flags = piece.group("flags");
        String quoted = piece.group("quoted");
        ignoresCase |= flags != null && flags.contains("i");
        if (quoted != null) {
            quoted.codePoints().forEach(this::literal);
        } else if (piece.group("min") != null) {
            int min = Integer.parseInt(piece.group("min"));
            repeat(min, piece.group("max") == null ? min : Integer.parseInt(piece.group("max")));
        } else if (flags != null && text.endsWith(")")) {
            // A repeat after this still applies to the piece before it.
            beforeLast = beforeLast.plus(new Cost(0, 2));
        } else {
            switch (text.charAt(0)) {
                case '(' -> openGroup();
                case ')' -> closeGroup();
                case '*', '+', '?' -> repeat(1, 1);
                case '|' -> add(new Cost(1, 1));
                case '.', '^', '$' -> add(new Cost(1, 2));
                default -> atom(piece);
            }
        }
        return piece.end();
    }

    private void atom(Matcher piece) {
        literal(codePoint(piece));
        if (piece.group().matches("\\\\[a-zA-Z].*")) {
            last = new Cost(1, 2);
        }
    }

    private void literal(int codePoint) {
        noteRange(codePoint, codePoint);
        add(new Cost(1, 0));
    }

    private int characterClass(int from) {
        Matcher piece = CLASS_PIECE.matcher(regex);
        int at = from;
        int previous = 0;
        boolean inRange = false;
        while (piece.region(at, regex.length()).lookingAt() && (at == from || regex.charAt(at) != ']')) {
            int codePoint = codePoint(piece);
            noteRange(inRange ? previous : codePoint, codePoint);
            inRange = piece.group().equals("-");
            previous = inRange ? previous : codePoint;
            at = piece.end();
        }
        // A class is one instruction, however often it is repeated, and can deepen the stack only once.
        beforeLast = beforeLast.plus(new Cost(0, 2));
        add(new Cost(1, 0));
        return Math.min(at + 1, regex.length());
    }

    /** Exact for anything beyond Latin-1, which is all that matters here. */
    private int codePoint(Matcher piece) {
        String text = piece.group();
        tableSize += text.regionMatches(true, 0, "\\p", 0, 2) ? UNICODE_TABLE_SIZE : 0;
        return piece.group("hex") == null
                ? text.codePointBefore(text.length())
                : Integer.parseInt(piece.group("hex"), 16);
    }

    private void noteRange(int first, int end) {
        spansUnfoldable |= first <= LAST_UNFOLDABLE && end >= FIRST_UNFOLDABLE;
    }

    private void add(Cost piece) {
        beforeLast = beforeLast.plus(last);
        last = piece;
    }

    private void repeat(int min, int max) {
        int copies = Math.max(1, Math.max(min, max));
        int optional = Math.max(0, max - min);
        last = new Cost(last.size() * copies + optional + 1, last.frames() * copies + 4.0 * optional + 2);
    }

    private void openGroup() {
        outerGroups.push(beforeLast.plus(last));
        beforeLast = new Cost(2, 3);
        last = Cost.NONE;
    }

    private void closeGroup() {
        last = beforeLast.plus(last);
        beforeLast = outerGroups.isEmpty() ? Cost.NONE : outerGroups.pop();
    }
}
