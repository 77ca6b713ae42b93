package dev.splitter.json;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Compares values by content: spelling, white space and the order of members make no difference. */
public final class Equality {
    /** Members are held in maps, so they cost enough to keep those within some tens of megabytes. */
    private static final int MEMBER_STEPS = 8_000;

    private static final int ELEMENT_STEPS = 32;

    private final JsonScanner scanner = new JsonScanner();
    private final Budget budget;

    public Equality(Budget budget) {
        this.budget = budget;
    }

    public boolean equal(JsonValue left, JsonValue right) {
        JsonType type = left.type();
        if (type != right.type()) {
            return false;
        }
        if (type == JsonType.STRING) {
            return left.hasSameBytes(right);
        }
        if (type == JsonType.NUMBER) {
            return left.compare(right) == 0;
        }
        if (type == JsonType.ARRAY) {
            return left.hasSameBytes(right) || equalArrays(left, right);
        }
        return type != JsonType.OBJECT || left.hasSameBytes(right) || equalObjects(left, right);
    }

    private boolean equalArrays(JsonValue left, JsonValue right) {
        JsonValue mine = new JsonValue();
        JsonValue theirs = new JsonValue();
        int leftAt = JsonScanner.first(left.bytes(), left.start());
        int rightAt = JsonScanner.first(right.bytes(), right.start());
        while (leftAt >= 0 && rightAt >= 0) {
            leftAt = JsonScanner.next(left.bytes(), read(left.bytes(), leftAt, mine));
            rightAt = JsonScanner.next(right.bytes(), read(right.bytes(), rightAt, theirs));
            if (!equal(mine, theirs)) {
                return false;
            }
        }
        return leftAt == rightAt;
    }

    private boolean equalObjects(JsonValue left, JsonValue right) {
        Map<ByteBuffer, Integer> leftMembers = members(left);
        Map<ByteBuffer, Integer> rightMembers = members(right);
        JsonValue mine = new JsonValue();
        JsonValue theirs = new JsonValue();
        for (Map.Entry<ByteBuffer, Integer> member : leftMembers.entrySet()) {
            Integer rightAt = rightMembers.get(member.getKey());
            if (rightAt == null) {
                return false;
            }
            read(left.bytes(), member.getValue(), mine);
            read(right.bytes(), rightAt, theirs);
            if (!equal(mine, theirs)) {
                return false;
            }
        }
        return leftMembers.size() == rightMembers.size();
    }

    /** Where the value of each name starts. */
    private Map<ByteBuffer, Integer> members(JsonValue object) {
        byte[] json = object.bytes();
        budget.spend(object.length());
        Map<ByteBuffer, Integer> members = new HashMap<>();
        JsonValue name = new JsonValue();
        int at = JsonScanner.first(json, object.start());
        while (at >= 0) {
            budget.spend(MEMBER_STEPS);
            int value = JsonScanner.afterColon(json, read(json, at, name));
            members.put(ByteBuffer.wrap(Arrays.copyOfRange(name.bytes(), name.start(), name.end())), value);
            at = JsonScanner.next(json, scanner.skipValue(json, value));
        }
        return members;
    }

    private int read(byte[] json, int at, JsonValue into) {
        int end = scanner.skipValue(json, at);
        budget.spend(ELEMENT_STEPS + 2L * (end - at));
        into.setJson(json, at, end, true);
        return end;
    }
}
