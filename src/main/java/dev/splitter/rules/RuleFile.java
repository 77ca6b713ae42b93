package dev.splitter.rules;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule file that has been read. Its tests have not been run.
 *
 * @param text without a byte-order mark; lines and columns refer to it
 * @param rules null where there are errors
 */
public record RuleFile(String text, @Nullable RuleSet rules, List<Diagnostic> errors, Places places) {
    public static final int MAX_BYTES = 2 << 20;
    public static final int MAX_ERRORS = 100;
    static final int MAX_EXPANDED_SIZE = 4 << 20;
    static final int MAX_DEPTH = 100;

    public RuleFile {
        errors = List.copyOf(errors);
    }

    /** To refuse a larger input, it is enough to pass its first {@link #MAX_BYTES} + 1 bytes. */
    public static RuleFile read(String fileName, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            return tooLarge(fileName);
        }
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        CoderResult result = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
        String text = withoutByteOrderMark(decoded.flip().toString());
        if (result.isError()) {
            return refused(
                    fileName,
                    text,
                    text.codePointCount(0, text.length()),
                    "this is not UTF-8 text",
                    "save the file as UTF-8");
        }
        return parse(fileName, text);
    }

    public static RuleFile read(String fileName, String text) {
        return text.length() > MAX_BYTES ? tooLarge(fileName) : read(fileName, text.getBytes(StandardCharsets.UTF_8));
    }

    private static RuleFile parse(String fileName, String text) {
        if (text.isBlank()) {
            return refused(fileName, text, 0, "the rule file is empty", "it needs a name, a source and branches");
        }
        if (isOneLineOfAFile(text)) {
            return refused(
                    fileName,
                    text,
                    0,
                    "this is a single line, not a whole rule file with a name, a source and branches",
                    "a file piped into a console producer is sent line by line; send it as one message,"
                            + " with 'splitter apply FILE' or 'kcat -P -t TOPIC FILE'");
        }
        Places places = new Places(fileName, new SourceText(text));
        Problems problems = new Problems(places);
        Node root = new YamlReader(text, problems).read();
        RuleSet rules = root == null ? null : RuleSetReader.read(new Setting("", root, root.start(), problems));
        return new RuleFile(
                text,
                problems.isEmpty() ? rules : null,
                PasteHints.explain(problems.inFileOrder(), text, places),
                places);
    }

    /** A whole file fits on one line only between braces; an indented pair of them is an item of a longer file. */
    private static boolean isOneLineOfAFile(String text) {
        String line = text.strip();
        boolean whole = (line.contains("{") && line.contains("branches") && line.contains("source"))
                || (text.startsWith("{") && line.endsWith("}"));
        return !whole && line.lines().limit(2).count() == 1;
    }

    private static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private static RuleFile tooLarge(String fileName) {
        return refused(
                fileName,
                "",
                0,
                "the rule file is larger than " + (MAX_BYTES >> 20) + " MB",
                "shorten its lists or tests, or check that this is the right file");
    }

    private static RuleFile refused(String fileName, String text, int index, String message, String fix) {
        Places places = new Places(fileName, new SourceText(text));
        return new RuleFile(text, null, List.of(places.atIndex(index, "", message, fix)), places);
    }
}
