package dev.splitter.format.avro;

import dev.splitter.format.FormatReader;

/**
 * Arrays and maps come in blocks, each after its count, until a count of 0. A negative count is followed by the block's
 * size, which Avro's own reader ignores too. A position holds an item's offset and how many more its block has.
 */
final class Blocks {
    private Blocks() {}

    /** Checks the head of a block, and gives its end. */
    static int endOfHead(byte[] bytes, int at) {
        return Varints.isSmall(bytes, at) ? at + 1 : endOfLongerHead(bytes, at);
    }

    private static int endOfLongerHead(byte[] bytes, int at) {
        int sizeAt = Varints.check(bytes, at, Varints.LONG_BYTES);
        if (Varints.readLong(bytes, at) >= 0) {
            return sizeAt;
        }
        int end = Varints.check(bytes, sizeAt, Varints.LONG_BYTES);
        if (Varints.readLong(bytes, sizeAt) < 0) {
            throw new Damage(sizeAt, "has a block of negative size");
        }
        return end;
    }

    static long count(byte[] bytes, int head) {
        return Varints.isSmall(bytes, head)
                ? bytes[head] >> 1
                : Math.abs(Math.max(Varints.readLong(bytes, head), -Long.MAX_VALUE));
    }

    /** The position of the first item of a checked block, or {@link FormatReader#END}. */
    static long first(byte[] bytes, int head) {
        long count = count(bytes, head);
        return count == 0 ? FormatReader.END : ((count - 1) << Integer.SIZE) | endOfHead(bytes, head);
    }

    /** The position after an item that ends here. */
    static long next(byte[] bytes, long position, int end) {
        long more = position >>> Integer.SIZE;
        return more == 0 ? first(bytes, end) : ((more - 1) << Integer.SIZE) | end;
    }

    static int offset(long position) {
        return (int) position;
    }
}
