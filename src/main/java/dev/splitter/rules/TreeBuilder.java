package dev.splitter.rules;

import static dev.splitter.rules.Wording.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Turns the YAML parser's events into nodes. The library's own composer will not do: it has no limit on depth or on
 * what aliases expand to, and it hides tags.
 */
final class TreeBuilder {
    /** A limit was passed, so reading on would not be safe. */
    static final class LimitException extends RuntimeException {
        private static final long serialVersionUID = 1;

        LimitException() {
            super(null, null, false, false);
        }
    }

    private record Anchored(Node node, long size, int height) {}

    private final Parser parser;
    private final StreamReader reader;
    private final Problems problems;
    private final Set<Integer> refusedStarts;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long expandedSize;
    private int deepest;

    /** The values that start at {@code refusedStarts} have been reported already. */
    TreeBuilder(String text, Set<Integer> refusedStarts, Problems problems) {
        // With a buffer shorter than a scalar, the parser copies the scalar again at each refill.
        LoadSettings settings =
                LoadSettings.builder().setBufferSize(text.length() + 2).build();
        this.reader = new StreamReader(settings, text);
        this.parser = new ParserImpl(settings, reader);
        this.refusedStarts = refusedStarts;
        this.problems = problems;
    }

    /** How far the parser has read. */
    int index() {
        return reader.getIndex();
    }

    /** An empty file gives an empty mapping. */
    Node document() {
        Node root = null;
        parser.next();
        while (parser.checkEvent(Event.ID.DocumentStart)) {
            int start = start(parser.next());
            Node node = node(0);
            parser.next();
            if (node instanceof Node.Scalar scalar && scalar.isNull()) {
                continue;
            }
            if (root != null) {
                problems.add(start, "", "a second document starts here", "give each splitter a file of its own");
                break;
            }
            root = node;
        }
        return root == null ? new Node.Mapping(0, Map.of()) : root;
    }

    private Node node(int depth) {
        NodeEvent event = (NodeEvent) parser.next();
        int start = start(event);
        if (event instanceof AliasEvent alias) {
            return resolve(alias.getAlias().getValue(), start, depth);
        }
        long sizeBefore = expandedSize;
        int deepestBefore = deepest;
        deepest = depth;
        grow(start, event instanceof ScalarEvent scalar ? scalar.getValue().length() + 1 : 1, depth);
        Node node;
        boolean tagged;
        if (event instanceof ScalarEvent scalar) {
            int end = scalar.getEndMark().map(Mark::getIndex).orElse(start);
            node = new Node.Scalar(start, end, scalar.getValue(), scalar.getScalarStyle());
            tagged = scalar.getTag().isPresent();
        } else {
            node = event instanceof SequenceStartEvent ? sequence(start, depth) : mapping(start, depth);
            tagged = ((CollectionStartEvent) event).getTag().isPresent();
        }
        if (tagged) {
            problems.add(start, "", YamlReader.TAG, YamlReader.QUOTE_IT);
        }
        if (tagged || refusedStarts.contains(start)) {
            node = new Node.Refused(start);
        }
        if (event.getAnchor().isPresent()) {
            anchors.put(
                    event.getAnchor().get().getValue(), new Anchored(node, expandedSize - sizeBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node resolve(String name, int start, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            problems.add(
                    start,
                    "",
                    "the alias " + quote("*" + name) + " names no value that ends before it",
                    "if this is text, put it in quotes");
            return new Node.Refused(start);
        }
        grow(start, anchored.size(), depth + anchored.height());
        return anchored.node();
    }

    private void grow(int start, long size, int depth) {
        expandedSize += size;
        deepest = Math.max(deepest, depth);
        if (depth > RuleFile.MAX_DEPTH) {
            problems.add(
                    start,
                    "",
                    "values are nested more than " + RuleFile.MAX_DEPTH + " deep",
                    "give a test's deep event as raw text");
            throw new LimitException();
        }
        if (expandedSize > RuleFile.MAX_EXPANDED_SIZE) {
            problems.add(
                    start,
                    "",
                    "with its aliases written out, the file is larger than " + (RuleFile.MAX_EXPANDED_SIZE >> 20)
                            + " MB",
                    "use fewer aliases");
            throw new LimitException();
        }
    }

    private Node sequence(int start, int depth) {
        List<Node> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1));
        }
        parser.next();
        return new Node.Sequence(start, items);
    }

    private Node mapping(int start, int depth) {
        Map<String, Node.Entry> entries = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Node key = node(depth + 1);
            Node value = node(depth + 1);
            if (key instanceof Node.Scalar name) {
                Node.Entry first = entries.putIfAbsent(name.text(), new Node.Entry(name, value));
                if (first != null) {
                    int line = problems.places().source().line(first.key().start());
                    problems.add(
                            key.start(),
                            "",
                            "the key " + quote(name.text()) + " is repeated; it is also on line " + line,
                            "remove one, or add the '-' that starts a new list item");
                }
            } else if (!(key instanceof Node.Refused)) {
                problems.add(key.start(), "", "a key must be text", "if this is text, put it in quotes");
            }
        }
        parser.next();
        merge(entries);
        return new Node.Mapping(start, entries);
    }

    /** {@code <<: *base} is not YAML 1.2, but people write it, and in an event it would pass for a field. */
    private void merge(Map<String, Node.Entry> entries) {
        Node.Entry merge = entries.get("<<");
        if (merge == null || !merge.key().isPlain()) {
            return;
        }
        entries.remove("<<");
        for (Node base : merge.value() instanceof Node.Sequence list ? list.items() : List.of(merge.value())) {
            if (base instanceof Node.Mapping mapping) {
                mapping.entries().forEach(entries::putIfAbsent);
            } else if (!(base instanceof Node.Refused)) {
                problems.add(merge.key().start(), "", "'<<' merges only keys with values", "write <<: *anchor");
            }
        }
    }

    private static int start(Event event) {
        return event.getStartMark().map(Mark::getIndex).orElse(0);
    }
}
