package dev.splitter.condition;

import dev.splitter.condition.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a condition's text into tokens. */
final class Lexer {
    /** What may follow a backslash in a string, and in {@link #ESCAPED} what each stands for. */
    static final String ESCAPES = "\"'\\/fnrt";

    private static final String ESCAPED = "\"'\\/\f\n\r\t";
    private static final Pattern NUMBER = Pattern.compile("[0-9]++(\\.[0-9]++)?+([eE][+-]?[0-9]++)?+");
    private static final Pattern SYMBOL = Pattern.compile("==|!=|<>|<=|>=|&&|\\|\\||[=!<>()\\[\\],.+*/-]");
    private static final Map<String, String> HABITS =
            Map.of("=", "==", "<>", "!=", "&&", "and", "||", "or", "!", "not");

    private final String text;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private Lexer(String text) {
        this.text = text;
    }

    static List<Token> read(String text) {
        Lexer lexer = new Lexer(text);
        while (lexer.at < text.length()) {
            lexer.step();
        }
        int end = text.stripTrailing().length();
        lexer.tokens.add(new Token(Kind.END, "", end, end));
        return lexer.tokens;
    }

    static boolean isNamePart(int codePoint) {
        int type = Character.getType(codePoint);
        return Character.isLetterOrDigit(codePoint)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || "_-@$".indexOf(codePoint) >= 0;
    }

    private void step() {
        int next = text.codePointAt(at);
        if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
            at++;
        } else if (next == '"' || next == '\'') {
            string((char) next);
        } else if (next == '`') {
            quotedName();
        } else if (next >= '0' && next <= '9' && !followsDot()) {
            numberOrName();
        } else if (next != '-' && isNamePart(next)) {
            addUpTo(nameEnd(at), Kind.WORD);
        } else {
            symbol(next);
        }
    }

    private boolean followsDot() {
        return at > 0 && text.charAt(at - 1) == '.';
    }

    private int nameEnd(int from) {
        int end = from;
        while (end < text.length() && isNamePart(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    private void numberOrName() {
        Matcher number = NUMBER.matcher(text).region(at, text.length());
        int end = number.lookingAt() ? number.end() : at;
        int nameEnd = nameEnd(at);
        if (nameEnd(end) == end && !text.startsWith(".", end)) {
            addUpTo(end, Kind.NUMBER);
        } else if (nameEnd > end && text.substring(end, nameEnd).codePoints().anyMatch(Character::isLetter)) {
            addUpTo(nameEnd, Kind.WORD);
        } else {
            throw new ConditionException(
                    at,
                    "this is neither a number nor a name",
                    "put a date, address or version in quotes; write a minus with spaces around it, and a number"
                            + " without separators");
        }
    }

    private void symbol(int first) {
        Matcher symbol = SYMBOL.matcher(text).region(at, text.length());
        if (!symbol.lookingAt()) {
            String shown = first > ' ' && first < 0x7F ? "'" + (char) first + "'" : "U+%04X".formatted(first);
            throw new ConditionException(at, "unexpected character " + shown, fixFor(first));
        }
        add(Kind.SYMBOL, HABITS.getOrDefault(symbol.group(), symbol.group()), symbol.end());
    }

    private static String fixFor(int character) {
        return switch (character) {
            case '“', '”', '„', '‘', '’', '«', '»' -> "replace curly quotes with straight ones: \" or '";
            case '–', '—', '−' -> "replace the dash with a plain minus: -";
            case '≤', '≥', '≠' -> "write <=, >= or !=";
            case '&' -> "write 'and'";
            case '|' -> "write 'or'";
            case '~' -> "for a regular expression write: field matches \"pattern\"";
            case '%' -> "for a share of the events write: bucket(field, 100) < 10";
            case '{', '}' -> "write a list in square brackets, and a field without braces";
            case ':' -> "compare with ==; put a time or an address in quotes, and a name with a colon in backticks";
            default -> "remove it, or put the text in quotes, or the field's name in backticks";
        };
    }

    private void string(char quote) {
        StringBuilder value = new StringBuilder();
        int index = at + 1;
        while (index < text.length() && text.charAt(index) != quote) {
            char next = text.charAt(index++);
            int escape = next == '\\' && index < text.length() ? ESCAPES.indexOf(text.charAt(index)) : -1;
            if (escape >= 0) {
                value.append(ESCAPED.charAt(escape));
                index++;
            } else if (next == '\\' && isUnicodeEscape(index)) {
                value.append((char) HexFormat.fromHexDigits(text, index + 1, index + 5));
                index += 5;
            } else {
                value.append(next);
            }
        }
        if (index == text.length()) {
            throw new ConditionException(
                    at,
                    "this string never ends",
                    "close it with " + quote + "; a backslash at its end is written \\\\");
        }
        add(Kind.STRING, value.toString(), index + 1);
    }

    private boolean isUnicodeEscape(int index) {
        return index + 5 <= text.length()
                && text.charAt(index) == 'u'
                && text.substring(index + 1, index + 5).chars().allMatch(HexFormat::isHexDigit);
    }

    private void quotedName() {
        int close = text.indexOf('`', at + 1);
        while (close >= 0 && text.startsWith("``", close)) {
            close = text.indexOf('`', close + 2);
        }
        if (close < 0) {
            throw new ConditionException(at, "this quoted name never ends", "close it with a backtick");
        }
        add(Kind.QUOTED_NAME, text.substring(at + 1, close).replace("``", "`"), close + 1);
    }

    private void addUpTo(int end, Kind kind) {
        add(kind, text.substring(at, end), end);
    }

    private void add(Kind kind, String value, int end) {
        tokens.add(new Token(kind, value, at, end));
        at = end;
    }
}
