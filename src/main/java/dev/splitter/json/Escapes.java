package dev.splitter.json;

import java.util.HexFormat;

/** The backslash sequences of JSON strings. */
final class Escapes {
    private static final int UNICODE_LENGTH = 6;

    private Escapes() {}

    /** Checks the sequence whose backslash is here, and gives its end. */
    static int skip(byte[] json, int at) {
        int letter = JsonScanner.byteAt(json, at + 1);
        if (letter == 'u') {
            for (int digit = at + 2; digit < at + UNICODE_LENGTH; digit++) {
                if (!HexFormat.isHexDigit(JsonScanner.byteAt(json, digit))) {
                    throw BadEventException.expected("a hexadecimal digit", json, digit);
                }
            }
            return at + UNICODE_LENGTH;
        }
        if (meaning(letter) < 0) {
            throw BadEventException.expected("an escape such as \\n or \\\\", json, at + 1);
        }
        return at + 2;
    }

    /** Writes the checked inside of a string as plain UTF-8, which is never longer, and gives the length. */
    static int decode(byte[] json, int from, int to, byte[] plain) {
        int length = 0;
        int at = from;
        while (at < to) {
            if (json[at] != '\\') {
                plain[length++] = json[at++];
            } else if (json[at + 1] != 'u') {
                plain[length++] = (byte) meaning(json[at + 1]);
                at += 2;
            } else {
                char unit = unit(json, at);
                at += UNICODE_LENGTH;
                if (Character.isHighSurrogate(unit)
                        && json[at] == '\\'
                        && json[at + 1] == 'u'
                        && Character.isLowSurrogate(unit(json, at))) {
                    length = Utf8.put(Character.toCodePoint(unit, unit(json, at)), plain, length);
                    at += UNICODE_LENGTH;
                } else {
                    length = Utf8.put(unit, plain, length);
                }
            }
        }
        return length;
    }

    private static char unit(byte[] json, int backslash) {
        int unit = 0;
        for (int digit = backslash + 2; digit < backslash + UNICODE_LENGTH; digit++) {
            unit = (unit << 4) | HexFormat.fromHexDigit(json[digit]);
        }
        return (char) unit;
    }

    private static int meaning(int letter) {
        return switch (letter) {
            case '"', '\\', '/' -> letter;
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> -1;
        };
    }
}
