package dev.splitter.format.json;

import dev.splitter.format.Field;
import dev.splitter.value.Utf8;
import dev.splitter.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A node in a tree of wanted names, and the place where the scanner last saw it.
 *
 * <p>Nothing is cleared between events. Each sighting raises a field's count, and a field is present only if it was
 * seen inside the latest sighting of its parent. That also hides the inside of the first of two members with one name.
 */
public final class JsonField implements Field {
    private final @Nullable JsonField parent;
    private final JsonField root;

    /** Null until a member is wanted. */
    @Nullable
    Members members;

    private long sightings;
    private long parentSighting = -1;
    private int start;
    private int end;
    private boolean escaped;

    /** Only the root holds the text. */
    private byte @Nullable [] json;

    /** A root, which stands for a whole JSON value. */
    public JsonField() {
        parent = null;
        root = this;
    }

    private JsonField(JsonField parent) {
        this.parent = parent;
        root = parent.root;
    }

    @Override
    public JsonField child(String name) {
        if (members == null) {
            members = new Members();
        }
        Member member = members.wanted(Utf8.encode(name));
        if (member.field == null) {
            member.field = new JsonField(this);
        }
        return member.field;
    }

    @Override
    public void read(Value into) {
        byte[] text = root.json;
        if (text != null && isPresent()) {
            JsonValues.decode(text, start, end, escaped, into);
        } else {
            into.setMissing();
        }
    }

    @Override
    public byte @Nullable [] plainText() {
        return firstByte() == '"' && !escaped ? root.json : null;
    }

    @Override
    public int textStart() {
        return start + 1;
    }

    @Override
    public int textEnd() {
        return end - 1;
    }

    @Override
    public @Nullable Boolean plainBoolean() {
        int first = firstByte();
        return (first == 't' || first == 'f') ? Boolean.valueOf(first == 't') : null;
    }

    /** Zero if the field is missing. */
    private int firstByte() {
        byte[] text = root.json;
        return text != null && isPresent() ? text[start] : 0;
    }

    /** Makes every field of this tree missing until the next scan. */
    void clear() {
        root.json = null;
    }

    private boolean isPresent() {
        for (JsonField field = this; field.parent != null; field = field.parent) {
            if (field.parentSighting != field.parent.sightings) {
                return false;
            }
        }
        return true;
    }

    void enter(long parentSighting) {
        sightings++;
        this.parentSighting = parentSighting;
    }

    long sightings() {
        return sightings;
    }

    void note(int start, int end, boolean escaped) {
        this.start = start;
        this.end = end;
        this.escaped = escaped;
    }

    void hold(byte[] json) {
        if (this.json != json) {
            this.json = json;
        }
    }
}
