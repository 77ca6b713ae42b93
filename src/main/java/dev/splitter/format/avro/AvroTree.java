package dev.splitter.format.avro;

import dev.splitter.format.Event;
import dev.splitter.format.Field;
import dev.splitter.format.FieldTree;
import dev.splitter.value.Value;
import dev.splitter.value.WorkBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wanted fields of an Avro value. */
final class AvroTree implements FieldTree {
    private static final byte[] NO_BYTES = {};
    private static final int CACHE_LINE = 64;
    private static final int PREFETCHED_BYTES = 8_192;

    private final AvroField root = new AvroField(this);
    private final AvroType[] types;
    private final WorkBudget budget;
    private AvroScanner scanner = new AvroScanner(root);
    private byte[] bytes = NO_BYTES;
    private long scan;

    /** The type of the last element that was a scalar, which needs no plan, and its pass. */
    private @Nullable AvroType scalarType;

    private Pass scalar = (unused, at) -> at;

    @SuppressWarnings("UnusedVariable") // Storing it keeps the prefetch from being optimised away.
    private int prefetched;

    AvroTree(List<AvroType> types, WorkBudget budget) {
        this.types = types.toArray(AvroType[]::new);
        this.budget = budget;
    }

    @Override
    public Field root() {
        return root;
    }

    @Override
    public void load(byte[] bytes, int start, Event event) {
        prefetched = prefetch(bytes, start);
        try {
            int end = load(types[0], bytes, start);
            if (end < bytes.length) {
                throw new Damage(start, "ends after byte " + end + ", but the event has " + bytes.length + " bytes");
            }
        } catch (Damage damage) {
            throw damage.refusal(bytes, start);
        }
    }

    @Override
    public void loadContainer(Value container) {
        reload(types[container.layout()], container.bytes(), container.start());
    }

    @Override
    public long loadElement(Value array, long position) {
        AvroType element = types[array.layout()].parts[0];
        byte[] encoded = array.bytes();
        int start = Blocks.offset(position);
        if (element.height > 0 || element.kind == Kind.UNION) {
            return Blocks.next(encoded, position, reload(element, encoded, start));
        }
        if (element != scalarType) {
            scalarType = element;
            scalar = Passes.scalar(element, root);
        }
        hold(encoded);
        return Blocks.next(encoded, position, scalar.over(encoded, start));
    }

    @Override
    public void clear() {
        scan++;
        bytes = NO_BYTES;
    }

    /** Loads a value that need not reach the end of the bytes, and gives its own end. */
    int reload(AvroType type, byte[] bytes, int start) {
        int end = load(type, bytes, start);
        budget.spend(scanner.viewSize());
        return end;
    }

    WorkBudget budget() {
        return budget;
    }

    long scan() {
        return scan;
    }

    AvroType type(int index) {
        return types[index];
    }

    byte[] bytes() {
        return bytes;
    }

    void dropPlans() {
        scanner = new AvroScanner(root);
    }

    private int load(AvroType type, byte[] bytes, int start) {
        hold(bytes);
        return scanner.scan(type, bytes, start);
    }

    /** Touches each cache line. A scan needs one length to find the next, so it would wait for the lines one by one. */
    private static int prefetch(byte[] bytes, int from) {
        int sum = 0;
        for (int at = from; at < Math.min(bytes.length, PREFETCHED_BYTES); at += CACHE_LINE) {
            sum += bytes[at];
        }
        return sum;
    }

    /** Starts a scan, which makes all notes stale. */
    private void hold(byte[] bytes) {
        scan++;
        if (this.bytes != bytes) {
            this.bytes = bytes;
        }
    }
}
