package dev.splitter.format.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.splitter.format.Field;
import dev.splitter.format.binary.NumberViews;
import dev.splitter.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node in a tree of wanted names. Where a run of plain messages leads to it from the event, the scanner notes its
 * place. Anywhere else, as in a map or an array's element, it is looked up in its parent when it is read.
 */
final class ProtobufField implements Field {
    /** The members that the scanner notes, by the index of their field. */
    @Nullable
    ProtobufField @Nullable [] wanted;

    /** The root's value. For any other node, its value as its members last needed it. */
    final Value value;

    private final ProtobufTree tree;
    private final @Nullable ProtobufField parent;
    private final MemberName name;
    private final Map<String, ProtobufField> children = new HashMap<>();

    /** Set if the scanner notes this node. */
    private final @Nullable MessageField field;

    /** Set if the scanner notes this node's members. */
    private final @Nullable MessageType message;

    /** Set if the scanner notes this node, and it is not repeated. */
    private final FieldDescriptor.@Nullable Type single;

    private long scan = -1;
    private int from;
    private int to;
    private long valueLoad = -1;

    /** A root. */
    ProtobufField(ProtobufTree tree, MessageType event) {
        this(tree, null, "", null, event);
    }

    private ProtobufField(
            ProtobufTree tree,
            @Nullable ProtobufField parent,
            String name,
            @Nullable MessageField field,
            @Nullable MessageType type) {
        this.tree = tree;
        this.parent = parent;
        this.name = new MemberName(name);
        this.field = field;
        single = field == null || field.repeated ? null : field.type;
        value = tree.newValue();
        message = type != null && type.kind == MessageKind.PLAIN ? type : null;
    }

    @Override
    public Field child(String childName) {
        return children.computeIfAbsent(childName, this::newChild);
    }

    private ProtobufField newChild(String childName) {
        MessageField member = message == null ? null : message.named(childName);
        if (message == null || member == null) {
            return new ProtobufField(tree, this, childName, null, null);
        }
        if (wanted == null) {
            wanted = new ProtobufField[message.fields.length];
        }
        ProtobufField child = new ProtobufField(tree, this, childName, member, member.repeated ? null : member.message);
        wanted[member.index] = child;
        return child;
    }

    @Override
    public void read(Value into) {
        if (field != null && scan == tree.scan) {
            tree.reader.values.whole(field, tree.bytes(), from, to, into);
        } else if (parent == null) {
            into.setTo(value);
        } else if (field == null || tree.scan == ProtobufTree.NOT_SCANNED) {
            tree.reader.members.find(parent.current(), name, into);
        } else if (parent.parent == null || parent.scan == tree.scan) {
            tree.reader.values.unset(field, tree.bytes(), into);
        } else {
            into.setMissing();
        }
    }

    @Override
    public byte @Nullable [] plainText() {
        return is(FieldDescriptor.Type.STRING) ? tree.bytes() : null;
    }

    @Override
    public int textStart() {
        return from;
    }

    @Override
    public int textEnd() {
        return to;
    }

    @Override
    public double plainNumber() {
        if (is(FieldDescriptor.Type.INT32) || is(FieldDescriptor.Type.INT64)) {
            long bits = Wire.varint(tree.bytes(), from, to);
            return NumberViews.plain(single == FieldDescriptor.Type.INT32 ? (int) bits : bits);
        }
        return is(FieldDescriptor.Type.DOUBLE)
                ? NumberViews.plain(Double.longBitsToDouble(Wire.fixed(tree.bytes(), from, to)))
                : Double.NaN;
    }

    private boolean is(FieldDescriptor.Type type) {
        return single == type && scan == tree.scan;
    }

    private Value current() {
        if (parent != null && valueLoad != tree.loads) {
            read(value);
            valueLoad = tree.loads;
        }
        return value;
    }

    void note(long inScan, int start, int end) {
        scan = inScan;
        from = start;
        to = end;
    }

    /** Notes one more occurrence of a repeated field. */
    void extend(long inScan, int start, int end) {
        note(inScan, scan == inScan ? from : start, end);
    }
}
