package dev.splitter.value;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/** Strings, numbers, booleans and null, looked up by hash. Not for two threads. */
public final class ValueSet {
    private final Set<ValueType> types = EnumSet.noneOf(ValueType.class);
    private final BytesMap<Boolean> strings = new BytesMap<>();
    private final BytesMap<Boolean> numbers = new BytesMap<>();
    private byte[] numberKey = Value.NO_BYTES;

    public void add(Value value) {
        if (contains(value)) {
            return;
        }
        if (value.type() == ValueType.STRING) {
            strings.put(Arrays.copyOfRange(value.bytes(), value.start(), value.end()), true);
        } else if (value.type() == ValueType.NUMBER) {
            if (numbers.isEmpty()) {
                numberKey = new byte[ExactNumber.MAX_KEY_LENGTH];
            }
            numbers.put(Arrays.copyOf(numberKey, value.number().writeKey(numberKey)), true);
        }
        types.add(value.type());
    }

    public boolean containsText(byte[] utf8, int from, int to) {
        return strings.get(utf8, from, to) != null;
    }

    public boolean contains(Value value) {
        if (value.type() == ValueType.STRING) {
            return containsText(value.bytes(), value.start(), value.end());
        }
        return types.contains(value.type())
                && (value.type() != ValueType.NUMBER
                        || numbers.get(numberKey, 0, value.number().writeKey(numberKey)) != null);
    }
}
