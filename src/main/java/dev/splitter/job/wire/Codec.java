package dev.splitter.job.wire;

import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes and reads values in flight. They are never part of a checkpoint, so the bytes need no version. */
interface Codec<T> extends Serializable {
    Class<T> type();

    void write(T value, DataOutputView out) throws IOException;

    T read(DataInputView in) throws IOException;
}
