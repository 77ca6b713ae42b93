package dev.splitter.job.sink;

import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink.PrecommittingStatefulSinkWriter;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Waits for the broker whenever its share of the heap is in flight. A producer's own {@code buffer.memory} cannot do
 * that: it must hold the largest record, and twelve of those in each slot exceed a default TaskManager's heap.
 */
final class BoundedWriter implements PrecommittingStatefulSinkWriter<Outputs, KafkaWriterState, KafkaCommittable> {
    private static final AtomicInteger OPEN_WRITERS = new AtomicInteger();

    private final PrecommittingStatefulSinkWriter<ProducerRecord<byte[], byte[]>, KafkaWriterState, KafkaCommittable>
            stock;
    private long bytesLeft;

    BoundedWriter(
            PrecommittingStatefulSinkWriter<ProducerRecord<byte[], byte[]>, KafkaWriterState, KafkaCommittable> stock) {
        this.stock = stock;
        closeLeakedAdmin(stock);
        OPEN_WRITERS.incrementAndGet();
        bytesLeft = 1 << 20;
    }

    /** The transactional writer needs an admin client only to start, and never closes it: a thread lost each restart. */
    private static void closeLeakedAdmin(Object writer) {
        for (Field field : writer.getClass().getDeclaredFields()) {
            if (Admin.class.isAssignableFrom(field.getType())) {
                try {
                    field.setAccessible(true);
                    if (field.get(writer) instanceof Admin admin) {
                        admin.close(Duration.ZERO);
                    }
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    @Override
    public void write(Outputs outputs, Context context) throws IOException, InterruptedException {
        for (ProducerRecord<byte[], byte[]> output : outputs.records()) {
            stock.write(output, context);
        }
        bytesLeft -= outputs.bytes();
        if (bytesLeft < 0) {
            flush(false);
        }
    }

    /** An eighth of the heap for all writers: each takes turns with two producers, which both keep their buffers. */
    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        stock.flush(endOfInput);
        bytesLeft = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 8 / OPEN_WRITERS.get());
    }

    @Override
    public Collection<KafkaCommittable> prepareCommit() throws IOException, InterruptedException {
        return stock.prepareCommit();
    }

    @Override
    public List<KafkaWriterState> snapshotState(long checkpointId) throws IOException {
        return stock.snapshotState(checkpointId);
    }

    @Override
    public void close() {
        OPEN_WRITERS.decrementAndGet();
        Closing.quicklyAndQuietly(stock);
    }
}
