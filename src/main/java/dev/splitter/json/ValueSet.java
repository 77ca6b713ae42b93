package dev.splitter.json;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/** Strings, numbers, booleans and null, looked up by hash. Not for two threads. */
public final class ValueSet {
    private final Set<JsonType> types = EnumSet.noneOf(JsonType.class);
    private final BytesMap<Boolean> strings = new BytesMap<>();
    private final BytesMap<Boolean> numbers = new BytesMap<>();
    private byte[] numberKey = JsonValue.NO_BYTES;

    public void add(JsonValue value) {
        if (contains(value)) {
            return;
        }
        if (value.type() == JsonType.STRING) {
            strings.put(Arrays.copyOfRange(value.bytes(), value.start(), value.end()), true);
        } else if (value.type() == JsonType.NUMBER) {
            if (numbers.isEmpty()) {
                numberKey = new byte[JsonNumber.MAX_KEY_LENGTH];
            }
            numbers.put(Arrays.copyOf(numberKey, value.number().writeKey(numberKey)), true);
        }
        types.add(value.type());
    }

    public boolean contains(JsonValue value) {
        if (value.type() == JsonType.STRING) {
            return strings.get(value.bytes(), value.start(), value.end()) != null;
        }
        return types.contains(value.type())
                && (value.type() != JsonType.NUMBER
                        || numbers.get(numberKey, 0, value.number().writeKey(numberKey)) != null);
    }
}
