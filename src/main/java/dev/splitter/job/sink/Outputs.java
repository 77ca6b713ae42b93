package dev.splitter.job.sink;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.CopyableValue;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The records of one batch for one sink, in order. Flink's fan-out tries all twelve tags, so it is done once for these. */
public final class Outputs implements CopyableValue<Outputs> {
    private static final long serialVersionUID = 1L;

    /** Until it is acknowledged, a record also keeps a few objects in the producer. */
    private static final int OVERHEAD_BYTES = 150;

    private final transient List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    private long bytes;

    public void add(ProducerRecord<byte[], byte[]> output, int size) {
        records.add(output);
        bytes += size + OVERHEAD_BYTES;
    }

    public boolean isEmpty() {
        return records.isEmpty();
    }

    public void clear() {
        records.clear();
        bytes = 0;
    }

    List<ProducerRecord<byte[], byte[]>> records() {
        return records;
    }

    long bytes() {
        return bytes;
    }

    // Flink wants a serializer for every side output. The sinks are chained to the router, so it never runs.

    @Override
    public int getBinaryLength() {
        return -1;
    }

    @Override
    public void write(DataOutputView out) {
        throw unchained();
    }

    @Override
    public void read(DataInputView in) {
        throw unchained();
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) {
        throw unchained();
    }

    @Override
    public Outputs copy() {
        throw unchained();
    }

    @Override
    public void copyTo(Outputs target) {
        throw unchained();
    }

    private static IllegalStateException unchained() {
        return new IllegalStateException("The sinks must be chained to the router, with object reuse");
    }
}
