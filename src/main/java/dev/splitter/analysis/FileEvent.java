package dev.splitter.analysis;

import dev.splitter.routing.Event;
import org.jspecify.annotations.Nullable;

/**
 * An event from a file: a value with no key, headers or timestamp. The value may be broken JSON.
 *
 * @param line where the event starts, counted from 1
 */
@SuppressWarnings("ArrayRecordComponent") // Events stay bytes, and nobody compares them.
public record FileEvent(byte[] value, long line, String topic) implements Event {
    @Override
    public byte @Nullable [] key() {
        return null;
    }

    @Override
    public byte @Nullable [] header(String name) {
        return null;
    }

    @Override
    public int partition() {
        return 0;
    }

    @Override
    public long timestamp() {
        return -1;
    }
}
