package dev.splitter.format.avro;

import dev.splitter.format.binary.Limits;

/**
 * Keeps one scan within the limits on nesting and size. They are checked wherever the bytes choose what follows, and before
 * it is passed: at a union's index and at a block's count.
 */
final class ScanLimits {
    /** Items that take no bytes, such as nulls, may outnumber an event's bytes by this many. */
    static final int SPARE_EMPTY_ITEMS = 1_000;

    private long viewSize;
    private long emptyItems;

    void start(AvroType type) {
        viewSize = 0;
        emptyItems = 0;
        admit(type, 1, 0);
    }

    /** A measure of the scan's work. */
    long viewSize() {
        return viewSize;
    }

    /** Checks the count of a block of an array or a map whose head ends at {@code at}, and gives it. */
    int admitBlock(AvroType container, byte[] bytes, int head, int at, int depth) {
        long count = Blocks.count(bytes, head);
        if (count == 0) {
            return 0;
        }
        AvroType item = container.parts[0];
        boolean empty = item.empty && container.kind == Kind.ARRAY;
        if (count > (empty ? bytes.length + SPARE_EMPTY_ITEMS - emptyItems : bytes.length - at)) {
            throw new Damage(head, "has a count of " + count + ", too many for an event of this size");
        }
        emptyItems += empty ? count : 0;
        admit(item, (int) count, depth);
        return (int) count;
    }

    void admit(AvroType type, int count, int depth) {
        Limits.deeper(depth + type.height - 1);
        viewSize += count * type.viewSize;
        if (viewSize > Limits.MAX_VIEW_BYTES) {
            throw Limits.viewTooLarge();
        }
    }
}
