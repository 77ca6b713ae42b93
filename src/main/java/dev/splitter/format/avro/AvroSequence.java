package dev.splitter.format.avro;

import dev.splitter.value.BadEventException;
import dev.splitter.value.WorkBudget;

/** Reads values that follow each other with nothing between them, as in a block of a container file. */
public final class AvroSequence {
    private final WorkBudget budget = new WorkBudget();
    private final AvroReader reader;
    private byte[] bytes = {};
    private int at;

    public AvroSequence(AvroFormat format) {
        reader = new AvroReader(format.types(), budget);
    }

    public void startOn(byte[] bytes) {
        this.bytes = bytes;
        at = 0;
    }

    /** Whether bytes are left. Values of some schemas take none. */
    public boolean hasBytes() {
        return at < bytes.length;
    }

    /** Whether so many values may be in the bytes that are left, by the limit for an array's elements. */
    public boolean mayHold(long count) {
        return count >= 0 && count <= (long) bytes.length - at + ScanLimits.SPARE_EMPTY_ITEMS;
    }

    /**
     * The JSON view of the next value.
     *
     * @throws BadEventException if it is damaged, which also hides where the later ones start
     */
    public byte[] nextView() {
        int start = at;
        budget.refill();
        at = reader.check(bytes, start);
        return reader.checkedView(bytes, start);
    }
}
