package dev.splitter.json;

import org.jspecify.annotations.Nullable;

/**
 * Checks RFC 8259 JSON in one pass and notes where the wanted fields are. Each method takes the position of its first
 * byte and gives the position after its last. Not for two threads.
 */
public final class JsonScanner {
    public static final int MAX_NESTING = 1_000;

    private final JsonValue escapedName = new JsonValue();

    /** Raised by a string with a backslash; whoever wants to know lowers it first. */
    private boolean sawEscape;

    /** Scans a whole text, or throws {@link BadEventException}. */
    public void scan(byte[] json, Field root) {
        if (json.length == 0) {
            throw new BadEventException("not JSON: the value is empty");
        }
        boolean marked = json.length >= 3 && json[0] == (byte) 0xEF && json[1] == (byte) 0xBB && json[2] == (byte) 0xBF;
        int end = space(json, scanValue(json, space(json, marked ? 3 : 0), root));
        if (end < json.length) {
            throw BadEventException.expected("the end of the event", json, end);
        }
    }

    /** Scans one value, such as an element of an array, and gives its end. */
    public int scanValue(byte[] json, int at, Field root) {
        root.hold(json);
        root.enter(0);
        return noted(json, at, 0, root);
    }

    public int skipValue(byte[] json, int at) {
        return value(json, at, 0, null);
    }

    /** The start of the first element or member of the checked array or object that opens here, or -1. */
    public static int first(byte[] json, int open) {
        int at = space(json, open + 1);
        return json[at] == ']' || json[at] == '}' ? -1 : at;
    }

    /** The start of the element or member after the one that ends here, or -1. */
    public static int next(byte[] json, int end) {
        int at = space(json, end);
        return json[at] == ',' ? space(json, at + 1) : -1;
    }

    private int noted(byte[] json, int at, int depth, Field field) {
        sawEscape = false;
        int end = value(json, at, depth, field);
        field.note(at, end, sawEscape);
        return end;
    }

    private int value(byte[] json, int at, int depth, @Nullable Field field) {
        int first = byteAt(json, at);
        if (first == '"') {
            return string(json, at + 1);
        }
        if (first == '{') {
            return object(json, at, deeper(depth), field == null || field.children.isEmpty() ? null : field);
        }
        return first == '[' ? array(json, at, deeper(depth)) : Scalars.skip(json, at, first);
    }

    private int object(byte[] json, int open, int depth, @Nullable Field wanted) {
        int at = space(json, open + 1);
        if (byteAt(json, at) == '}') {
            return at + 1;
        }
        while (true) {
            if (byteAt(json, at) != '"') {
                throw BadEventException.expected("a name in double quotes", json, at);
            }
            sawEscape = false;
            int nameEnd = string(json, at + 1);
            Field field = wanted == null ? null : member(json, at, nameEnd, wanted);
            at = afterColon(json, nameEnd);
            at = space(json, field == null ? value(json, at, depth, null) : noted(json, at, depth, field));
            int next = byteAt(json, at);
            if (next == '}') {
                return at + 1;
            }
            if (next != ',') {
                throw BadEventException.expected("',' or '}'", json, at);
            }
            at = space(json, at + 1);
        }
    }

    private @Nullable Field member(byte[] json, int start, int end, Field parent) {
        Field field =
                sawEscape ? escapedMember(json, start, end, parent) : parent.children.get(json, start + 1, end - 1);
        if (field != null) {
            field.enter(parent.sightings());
        }
        return field;
    }

    private @Nullable Field escapedMember(byte[] json, int start, int end, Field parent) {
        escapedName.setJson(json, start, end, true);
        return parent.children.get(escapedName.bytes(), escapedName.start(), escapedName.end());
    }

    static int afterColon(byte[] json, int nameEnd) {
        int at = space(json, nameEnd);
        if (byteAt(json, at) != ':') {
            throw BadEventException.expected("':'", json, at);
        }
        return space(json, at + 1);
    }

    private int array(byte[] json, int open, int depth) {
        int at = space(json, open + 1);
        if (byteAt(json, at) == ']') {
            return at + 1;
        }
        while (true) {
            at = space(json, value(json, at, depth, null));
            int next = byteAt(json, at);
            if (next == ']') {
                return at + 1;
            }
            if (next != ',') {
                throw BadEventException.expected("',' or ']'", json, at);
            }
            at = space(json, at + 1);
        }
    }

    private static int deeper(int depth) {
        if (depth == MAX_NESTING) {
            throw new BadEventException("the event is nested more than 1,000 levels deep");
        }
        return depth + 1;
    }

    /** Starts after the opening quote. */
    private int string(byte[] json, int from) {
        int at = plainRun(json, from);
        return byteAt(json, at) == '"' ? at + 1 : restOfString(json, at);
    }

    /**
     * Passes printable ASCII, 8 bytes at a time. Flipping bit 1 moves the quote next to the control characters, so one
     * subtraction finds both; a second finds the backslash; and between them they leave the high bit set on every byte
     * that is not ASCII. A borrow can mark a wrong byte only after a right one.
     */
    private static int plainRun(byte[] json, int from) {
        int at = from;
        while (at <= json.length - Long.BYTES) {
            long word = Words.read(json, at);
            long marks = (((word ^ (Words.ONES * 2)) - Words.ONES * 0x21) | ((word ^ (Words.ONES * '\\')) - Words.ONES))
                    & Words.HIGH_BITS;
            if (marks != 0) {
                return at + Words.firstMarked(marks);
            }
            at += Long.BYTES;
        }
        return at;
    }

    private int restOfString(byte[] json, int from) {
        int at = from;
        while (true) {
            int next = byteAt(json, at);
            if (next == '"') {
                return at + 1;
            } else if (next < 0) {
                int end = Utf8.endOfSequence(json, at);
                if (end < 0) {
                    throw BadEventException.expected("UTF-8", json, at);
                }
                at = end;
            } else if (next == '\\') {
                sawEscape = true;
                at = Escapes.skip(json, at);
            } else if (next >= ' ') {
                at = plainRun(json, at + 1);
            } else {
                throw BadEventException.expected("the rest of a string", json, at);
            }
        }
    }

    private static int space(byte[] json, int at) {
        return byteAt(json, at) > ' ' ? at : Scalars.skipSpace(json, at);
    }

    /** Past the end it gives zero, which JSON allows nowhere. */
    static int byteAt(byte[] json, int at) {
        return at < json.length ? json[at] : 0;
    }
}
