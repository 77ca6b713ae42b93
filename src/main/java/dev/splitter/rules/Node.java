package dev.splitter.rules;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** A YAML value that remembers where it stands. Scalars keep their spelling, so that no number is rounded. */
sealed interface Node {
    /** The index of its first code point in the file. */
    int start();

    record Scalar(int start, int end, String text, ScalarStyle style) implements Node {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
        private static final Set<String> TRUES = Set.of("true", "True", "TRUE");
        private static final Set<String> FALSES = Set.of("false", "False", "FALSE");

        boolean isPlain() {
            return style == ScalarStyle.PLAIN;
        }

        boolean isNull() {
            return isPlain() && NULLS.contains(text);
        }

        boolean isTrue() {
            return isPlain() && TRUES.contains(text);
        }

        boolean isFalse() {
            return isPlain() && FALSES.contains(text);
        }
    }

    record Sequence(int start, List<Node> items) implements Node {}

    record Mapping(int start, Map<String, Entry> entries) implements Node {}

    record Entry(Scalar key, Node value) {}

    /** Stands for a value whose fault is already reported, so that it causes no second message. */
    record Refused(int start) implements Node {}
}
