package dev.splitter.rules;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each setting of a rule file stands, for those who find fault with it after it has been read. */
public final class Places {
    private final String file;
    private final SourceText source;
    private final Map<String, Node> settings = new HashMap<>();

    Places(String file, SourceText source) {
        this.file = file;
        this.source = source;
    }

    /** At a setting such as {@code branches[2].topic} or, where the file leaves it out, at what would hold it. */
    public Diagnostic at(String path, String message, @Nullable String fix) {
        String known = path;
        while (!settings.containsKey(known) && !known.isEmpty()) {
            known = known.substring(0, Math.max(0, Math.max(known.lastIndexOf('.'), known.lastIndexOf('['))));
        }
        Node node = settings.get(known);
        return atIndex(node == null ? 0 : node.start(), path, message, fix);
    }

    /** At an offset of a branch's {@link Branch#when()}. */
    public Diagnostic inCondition(int branch, int offset, String message, @Nullable String fix) {
        String path = "branches[" + branch + "].when";
        return settings.get(path) instanceof Node.Scalar when
                ? atIndex(source.locate(when, offset), path, message, fix)
                : at(path, message, fix);
    }

    Diagnostic atIndex(int index, String path, String message, @Nullable String fix) {
        return new Diagnostic(file, source.line(index), source.column(index), path, message, fix);
    }

    void note(String path, Node node) {
        settings.put(path, node);
    }

    SourceText source() {
        return source;
    }
}
