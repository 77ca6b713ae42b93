package dev.splitter.format.avro;

import dev.splitter.format.Field;
import dev.splitter.format.FormatReader;
import dev.splitter.format.binary.NumberViews;
import dev.splitter.format.binary.TextViews;
import dev.splitter.value.ByteWords;
import dev.splitter.value.BytesMap;
import dev.splitter.value.Utf8;
import dev.splitter.value.Value;
import dev.splitter.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A node in a tree of wanted names, and where it was last seen. Nothing is cleared between events: a note names its scan. */
final class AvroField implements Field {
    // How a noted value is read in place. Not an enum, since storing a reference costs a memory fence under G1.
    private static final int OTHER = 0;

    /** The note spans the string without its length. */
    static final int TEXT = 1;

    /** The note spans a part of {@link AvroType#symbols}. */
    static final int SYMBOL = 2;

    private static final int INT = 3;
    private static final int LONG = 4;
    private static final int DOUBLE = 5;
    private static final int BOOLEAN = 6;
    private static final int ARRAY_OF_TEXT = 7;

    private final AvroTree tree;
    private final BytesMap<AvroField> byName = new BytesMap<>();
    private final List<AvroField> children = new ArrayList<>();

    private long scan = -1;
    private int type;
    private int form;
    private int start;
    private int end;

    AvroField(AvroTree tree) {
        this.tree = tree;
    }

    static int formOf(AvroType type) {
        return switch (type.kind) {
            case STRING -> TEXT;
            case ENUM -> SYMBOL;
            case NUMBER -> type.encoding == Schema.Type.INT ? INT : LONG;
            case DOUBLE -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case ARRAY -> type.parts[0].kind == Kind.STRING ? ARRAY_OF_TEXT : OTHER;
            default -> OTHER;
        };
    }

    @Override
    public Field child(String name) {
        byte[] encoded = Utf8.encode(name);
        AvroField child = wanted(encoded, 0, encoded.length);
        if (child == null) {
            child = new AvroField(tree);
            byName.put(encoded, child);
            children.add(child);
            tree.dropPlans();
        }
        return child;
    }

    @Override
    public void read(Value into) {
        if (scan != tree.scan()) {
            into.setMissing();
            return;
        }
        AvroType seen = tree.type(type);
        byte[] text = plainText();
        if (text != null) {
            TextViews.ofUtf8(text, start, end, into);
        } else if (seen.height > 0) {
            ValueType container = seen.kind == Kind.ARRAY ? ValueType.ARRAY : ValueType.OBJECT;
            into.setContainer(container, tree.bytes(), start, end, seen.index);
        } else {
            Scalars.read(seen, tree.bytes(), start, end, into);
        }
    }

    @Override
    public byte @Nullable [] plainText() {
        return is(TEXT) ? tree.bytes() : is(SYMBOL) ? tree.type(type).symbols : null;
    }

    @Override
    public int textStart() {
        return start;
    }

    @Override
    public int textEnd() {
        return end;
    }

    @Override
    public double plainNumber() {
        if (is(INT)) {
            return Varints.readInt(tree.bytes(), start);
        }
        if (is(LONG)) {
            return NumberViews.plain(Varints.readLong(tree.bytes(), start));
        }
        return is(DOUBLE) ? NumberViews.plain(Scalars.readDouble(tree.bytes(), start)) : Double.NaN;
    }

    @Override
    public @Nullable Boolean plainBoolean() {
        return is(BOOLEAN) ? Boolean.valueOf(Scalars.readBoolean(tree.bytes(), start)) : null;
    }

    @Override
    public @Nullable Boolean hasPlainElement(byte[] literal, int length) {
        if (!is(ARRAY_OF_TEXT)) {
            return null;
        }
        tree.budget().spend((long) end - start);
        byte[] bytes = tree.bytes();
        for (long position = Blocks.first(bytes, start); position != FormatReader.END; ) {
            int from = Varints.end(bytes, Blocks.offset(position));
            int to = Varints.endOfSized(bytes, Blocks.offset(position));
            if (to - from == length && ByteWords.equal(bytes, from, literal, 0, length)) {
                return true;
            }
            position = Blocks.next(bytes, position, to);
        }
        return false;
    }

    private boolean is(int wanted) {
        return form == wanted && scan == tree.scan();
    }

    boolean hasChildren() {
        return !children.isEmpty();
    }

    @Nullable
    AvroField wanted(byte[] name, int from, int to) {
        return byName.get(name, from, to);
    }

    /** The type goes by its index. */
    void note(int type, int form, int start, int end) {
        scan = tree.scan();
        this.form = form;
        this.type = type;
        this.start = start;
        this.end = end;
    }

    void noteEnd(int end) {
        this.end = end;
    }

    /** Takes back what this scan noted here and below, since a map has the key again and the last one counts. */
    void forget() {
        if (scan == tree.scan()) {
            scan = -1;
            for (AvroField child : children) {
                child.forget();
            }
        }
    }
}
