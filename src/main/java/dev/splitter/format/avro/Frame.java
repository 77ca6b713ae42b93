package dev.splitter.format.avro;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step that waits while another plan runs inside it. Frames are kept for later scans. They stand in for the thread's
 * stack, which the deepest event could overflow.
 */
final class Frame {
    private static final List<String> ITEM = List.of(Damage.ITEM);

    final @Nullable Frame outer;
    private @Nullable Frame inner;

    Step[] plan = {};
    int index;
    int depth;

    /** For an array or a map: the items of the block that are not yet passed. */
    int itemsLeft;

    Frame(@Nullable Frame outer) {
        this.outer = outer;
    }

    /** The next frame, for this step of a plan at this depth. */
    Frame push(Step[] plan, int index, int depth) {
        if (inner == null) {
            inner = new Frame(this);
        }
        Frame frame = inner;
        if (frame.plan != plan) {
            frame.plan = plan;
        }
        frame.index = index;
        frame.depth = depth;
        frame.itemsLeft = 0;
        return frame;
    }

    /** Tells the damage the way to here. The outermost frame has no step. */
    Damage locate(Damage damage) {
        for (Frame frame = this; frame.outer != null; frame = frame.outer) {
            damage.inside(frame.itemsLeft > 0 ? ITEM : List.of()).inside(frame.plan[frame.index].path);
        }
        return damage;
    }
}
