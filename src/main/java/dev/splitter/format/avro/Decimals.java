package dev.splitter.format.avro;

import dev.splitter.format.binary.NumberViews;
import dev.splitter.value.Value;

/** The logical types {@code decimal} and {@code big-decimal}, whose bytes hold sized digits and then the scale. */
final class Decimals {
    /** Reading digits takes time that grows with the square of their count. */
    static final int MAX_BYTES = 1_024;

    static final int MAX_SCALE = 1_000_000;
    static final String TOO_LARGE = "a decimal of more than 1,024 bytes or a scale beyond 1,000,000";

    private Decimals() {}

    /** Checks a decimal that is encoded as bytes, and gives its end. */
    static int end(AvroType type, byte[] bytes, int at) {
        int end = Varints.endOfSized(bytes, at);
        if (type.kind == Kind.DECIMAL) {
            return endOfDigits(bytes, at);
        }
        int scaleAt = endOfDigits(bytes, Varints.end(bytes, at));
        if (Varints.check(bytes, scaleAt, Varints.INT_BYTES) > end) {
            throw Damage.cutShort(at);
        }
        if (Math.abs((long) Varints.readInt(bytes, scaleAt)) > MAX_SCALE) {
            throw new Damage(at, "is " + TOO_LARGE);
        }
        return end;
    }

    private static int endOfDigits(byte[] bytes, int at) {
        int end = Varints.endOfSized(bytes, at);
        int length = Varints.readInt(bytes, at);
        if (length == 0 || length > MAX_BYTES) {
            throw new Damage(at, length == 0 ? "is a decimal with no digits" : "is " + TOO_LARGE);
        }
        return end;
    }

    /** Reads the content of a {@code big-decimal}. */
    static void readBig(byte[] bytes, int at, Value into) {
        int scaleAt = Varints.endOfSized(bytes, at);
        NumberViews.ofDecimal(bytes, Varints.end(bytes, at), scaleAt, Varints.readInt(bytes, scaleAt), into);
    }
}
