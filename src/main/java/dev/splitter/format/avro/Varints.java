package dev.splitter.format.avro;

import dev.splitter.value.ByteWords;

/** Avro's zig-zag integers. As in Avro's own decoder, bits that an int or a long has no room for are dropped. */
final class Varints {
    static final int INT_BYTES = 5;
    static final int LONG_BYTES = 10;

    private Varints() {}

    /** Checks the integer that starts here, and gives its end. */
    static int check(byte[] bytes, int at, int mostBytes) {
        if (at <= bytes.length - Long.BYTES) {
            int last = ByteWords.firstMarked(~ByteWords.read(bytes, at) & ByteWords.HIGH_BITS);
            if (last < Math.min(mostBytes, Long.BYTES)) {
                return at + last + 1;
            }
        }
        return checkByteByByte(bytes, at, mostBytes);
    }

    private static int checkByteByByte(byte[] bytes, int from, int mostBytes) {
        for (int at = from; at - from < mostBytes; at++) {
            if (at >= bytes.length) {
                throw Damage.cutShort(from);
            }
            if (bytes[at] >= 0) {
                return at + 1;
            }
        }
        throw new Damage(from, "has an integer of more than " + mostBytes + " bytes");
    }

    /** The end of an integer that has been checked. */
    static int end(byte[] bytes, int at) {
        return bytes[at] >= 0 ? at + 1 : checkByteByByte(bytes, at, LONG_BYTES);
    }

    /** Whether an integer from 0 to 63 stands here in one byte, which is twice that integer. */
    static boolean isSmall(byte[] bytes, int at) {
        return at < bytes.length && (bytes[at] & 0x81) == 0;
    }

    /** Checks the index of one of so many symbols or branches, and gives it. */
    static int readIndex(byte[] bytes, int at, int count, String what) {
        return isSmall(bytes, at) && bytes[at] >> 1 < count ? bytes[at] >> 1 : readLongerIndex(bytes, at, count, what);
    }

    private static int readLongerIndex(byte[] bytes, int at, int count, String what) {
        check(bytes, at, INT_BYTES);
        int index = readInt(bytes, at);
        if (index < 0 || index >= count) {
            throw new Damage(at, "has the " + what + " index " + index + ", where the schema's last is " + (count - 1));
        }
        return index;
    }

    /** Reads a long that has been checked. */
    static long readLong(byte[] bytes, int at) {
        long bits = bits(bytes, at);
        return (bits >>> 1) ^ -(bits & 1);
    }

    /** Reads an int that has been checked. */
    static int readInt(byte[] bytes, int at) {
        int bits = (int) bits(bytes, at);
        return (bits >>> 1) ^ -(bits & 1);
    }

    /** Checks a string or bytes, which start with their length, and gives their end. */
    static int endOfSized(byte[] bytes, int at) {
        int end = isSmall(bytes, at) ? at + 1 + (bytes[at] >> 1) : endOfMedium(bytes, at);
        return end >= 0 && end <= bytes.length ? end : endOfAnySize(bytes, at);
    }

    /** For a length of two bytes; else -1. */
    private static int endOfMedium(byte[] bytes, int at) {
        return at < bytes.length - 1 && (bytes[at] & 1) == 0 && bytes[at + 1] >= 0
                ? at + 2 + (bytes[at + 1] << 6) + ((bytes[at] & 0x7F) >> 1)
                : -1;
    }

    private static int endOfAnySize(byte[] bytes, int at) {
        int content = check(bytes, at, LONG_BYTES);
        long length = readLong(bytes, at);
        if (length < 0 || length > bytes.length - content) {
            throw new Damage(at, "has a length of " + length + ", and the last byte is byte " + bytes.length);
        }
        return content + (int) length;
    }

    private static long bits(byte[] bytes, int from) {
        int unit = bytes[from];
        long bits = unit & 0x7F;
        for (int at = from + 1, shift = 7; unit < 0; at++, shift += 7) {
            unit = bytes[at];
            bits |= (unit & 0x7FL) << shift;
        }
        return bits;
    }
}
