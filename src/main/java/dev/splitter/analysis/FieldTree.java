package dev.splitter.analysis;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.splitter.condition.Operand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tallies the values of JSON texts by path, in bounded memory. */
final class FieldTree {
    static final int MAX_PATHS = 20_000;
    static final int MAX_DEPTH = 32;
    private static final int LONGEST_TEXT = 200;
    private static final int NEW_KEYS_BETWEEN_FOLDS = 32;
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]++(\\.[0-9]++)?([eE][-+]?[0-9]++)?");
    private static final Pattern EPOCH_SECONDS = Pattern.compile("[0-9]{9,10}(\\.[0-9]++)?");
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    final FieldStats root = new FieldStats();
    private int paths;
    private long texts;
    private boolean truncated;

    /** The text must have passed the event scanner, which alone says what is valid. */
    void add(byte[] json) {
        String text = new String(json, StandardCharsets.UTF_8);
        try (JsonParser parser = JSON.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            texts++;
            value(parser, parser.nextToken(), root, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean truncated() {
        return truncated;
    }

    /** The tally of this path, kept exact whatever the limits. An index stands for every element. */
    FieldStats pin(List<Operand.Step> steps) {
        FieldStats stats = root;
        for (Operand.Step step : steps) {
            if (step instanceof Operand.Name name) {
                stats = stats.children.computeIfAbsent(name.name(), unseen -> new FieldStats());
            } else {
                stats.elements = stats.elements == null ? new FieldStats() : stats.elements;
                stats = stats.elements;
            }
            stats.pinned = true;
        }
        return stats;
    }

    private void value(JsonParser parser, JsonToken token, @Nullable FieldStats stats, int depth) throws IOException {
        if (stats == null) {
            truncated = true;
            parser.skipChildren();
            return;
        }
        switch (token) {
            case START_OBJECT -> {
                stats.count(JsonType.OBJECT, texts);
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    value(parser, parser.nextToken(), child(stats, name, depth), depth + 1);
                }
            }
            case START_ARRAY -> {
                stats.count(JsonType.ARRAY, texts);
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    stats.elements = stats.elements == null ? newPath(depth) : stats.elements;
                    value(parser, next, stats.elements, depth + 1);
                }
            }
            case VALUE_STRING -> scalar(parser, JsonType.STRING, stats);
            case VALUE_NUMBER_INT -> scalar(parser, JsonType.INTEGER, stats);
            case VALUE_NUMBER_FLOAT -> scalar(parser, JsonType.FLOAT, stats);
            case VALUE_TRUE, VALUE_FALSE -> scalar(parser, JsonType.BOOLEAN, stats);
            default -> stats.count(JsonType.NULL, texts);
        }
    }

    private void scalar(JsonParser parser, JsonType type, FieldStats stats) throws IOException {
        stats.count(type, texts);
        boolean wantsExample = stats.examples.size() < FieldStats.EXAMPLES;
        if ((!wantsExample && !stats.pinned) || parser.getTextLength() > LONGEST_TEXT) {
            return;
        }
        String text = parser.getText();
        if (wantsExample) {
            stats.example(new FieldStats.Example(text, type == JsonType.STRING));
        }
        if (stats.pinned && type == JsonType.STRING && isNumber(text)) {
            stats.numbersAsStrings++;
        }
        if (stats.pinned && isEpochSeconds(text)) {
            stats.epochSeconds++;
        }
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    static boolean isEpochSeconds(String text) {
        return EPOCH_SECONDS.matcher(text).matches();
    }

    private @Nullable FieldStats child(FieldStats object, String name, int depth) {
        FieldStats child = object.children.get(name);
        if (child != null) {
            return child;
        }
        if (object.keysSinceFold >= NEW_KEYS_BETWEEN_FOLDS) {
            object.keysSinceFold = 0;
            paths -= MapKeys.fold(object);
        }
        if (name.length() > LONGEST_TEXT || (object.otherKeys != null && MapKeys.isData(object, name))) {
            object.otherKeys = object.otherKeys == null ? newPath(depth) : object.otherKeys;
            return object.otherKeys;
        }
        child = newPath(depth);
        if (child != null) {
            object.children.put(name, child);
            object.keysSinceFold++;
        }
        return child;
    }

    private @Nullable FieldStats newPath(int depth) {
        if (paths >= MAX_PATHS || depth >= MAX_DEPTH) {
            return null;
        }
        paths++;
        return new FieldStats();
    }
}
