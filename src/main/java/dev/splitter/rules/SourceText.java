package dev.splitter.rules;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** A file's text, addressed by code point as the YAML parser addresses it. Lines and columns count from 1. */
final class SourceText {
    private final int[] points;
    private final int[] lineStarts;

    SourceText(String text) {
        points = text.codePoints().toArray();
        lineStarts = IntStream.rangeClosed(0, points.length)
                .filter(index -> index == 0 || at(index - 1) == '\n' || (at(index - 1) == '\r' && at(index) != '\n'))
                .toArray();
    }

    int length() {
        return points.length;
    }

    int line(int index) {
        int found = Arrays.binarySearch(lineStarts, index);
        return found >= 0 ? found + 1 : -found - 1;
    }

    int column(int index) {
        return index - lineStart(index) + 1;
    }

    int lineStart(int index) {
        return lineStarts[line(index) - 1];
    }

    int lineEnd(int index) {
        int end = index;
        while (end < points.length && points[end] != '\n' && points[end] != '\r') {
            end++;
        }
        return end;
    }

    String slice(int start, int end) {
        return new String(points, start, end - start);
    }

    /**
     * Where the character at an offset of a scalar's value stands in the file. Folding and indentation change only
     * white space, so it is enough to count the other characters on both sides, and to read escapes on the way.
     */
    int locate(Node.Scalar scalar, int offset) {
        String value = scalar.text();
        int cut = Math.min(Math.max(offset, 0), value.length());
        long toSkip = value.chars().limit(cut).filter(c -> !isBlank(c)).count();
        int index = contentStart(scalar);
        while (toSkip > 0 && index < scalar.end()) {
            int character = character(scalar.style(), index);
            toSkip -= isBlank(character) ? 0 : Character.charCount(character);
            index += width(scalar.style(), index);
        }
        if (value.chars().skip(cut).anyMatch(c -> !isBlank(c))) {
            while (index < scalar.end() && isBlank(character(scalar.style(), index))) {
                index += width(scalar.style(), index);
            }
        }
        return Math.min(index, points.length);
    }

    private int contentStart(Node.Scalar scalar) {
        int index = scalar.start();
        if (at(index) == '&') {
            while (index < scalar.end() && !isBlank(at(index))) {
                index++;
            }
            while (index < scalar.end() && (isBlank(at(index)) || at(index) == '#')) {
                index = at(index) == '#' ? lineEnd(index) : index + 1;
            }
        }
        return switch (scalar.style()) {
            case SINGLE_QUOTED, DOUBLE_QUOTED -> index + 1;
            case LITERAL, FOLDED -> lineEnd(index);
            default -> index;
        };
    }

    /** What the spelling at this index stands for; exact only in being blank or not, and in its UTF-16 length. */
    private int character(ScalarStyle style, int index) {
        if (style != ScalarStyle.DOUBLE_QUOTED || at(index) != '\\') {
            return at(index);
        }
        return switch (at(index + 1)) {
            case 'x', 'u', 'U' -> Integer.parseInt(slice(index + 2, index + width(style, index)), 16);
            case 'n', 'r', 't' -> ' ';
            default -> at(index + 1);
        };
    }

    private int width(ScalarStyle style, int index) {
        if (style == ScalarStyle.DOUBLE_QUOTED && at(index) == '\\') {
            return switch (at(index + 1)) {
                case 'x' -> 4;
                case 'u' -> 6;
                case 'U' -> 10;
                default -> 2;
            };
        }
        return style == ScalarStyle.SINGLE_QUOTED && at(index) == '\'' ? 2 : 1;
    }

    private int at(int index) {
        return index < points.length ? points[index] : 0;
    }

    private static boolean isBlank(int character) {
        return character == ' ' || character == '\t' || character == '\n' || character == '\r';
    }
}
