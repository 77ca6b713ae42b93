package dev.splitter.job.sink;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink.PrecommittingStatefulSinkWriter;
import org.jspecify.annotations.Nullable;

/** Keeps an empty transaction across checkpoints. The stock writer asks the broker for a new one at each, used or not. */
final class RestingWriter<T> implements PrecommittingStatefulSinkWriter<T, KafkaWriterState, KafkaCommittable> {
    /** The broker forgets a transactional id that it does not hear of. */
    private static final Duration LONGEST_REST = Duration.ofMinutes(1);

    private final PrecommittingStatefulSinkWriter<T, KafkaWriterState, KafkaCommittable> stock;
    private @Nullable List<KafkaWriterState> restingState;
    private long restingSince;

    RestingWriter(PrecommittingStatefulSinkWriter<T, KafkaWriterState, KafkaCommittable> stock) {
        this.stock = stock;
    }

    @Override
    public void write(T element, Context context) throws IOException, InterruptedException {
        restingState = null;
        stock.write(element, context);
    }

    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        if (restingState == null) {
            stock.flush(endOfInput);
        }
    }

    @Override
    public Collection<KafkaCommittable> prepareCommit() throws IOException, InterruptedException {
        if (System.nanoTime() - restingSince > LONGEST_REST.toNanos()) {
            restingState = null;
        }
        return restingState == null ? stock.prepareCommit() : List.of();
    }

    /** State that lists a transaction is never repeated: a restore would spare that id, which may be in use again. */
    @Override
    public List<KafkaWriterState> snapshotState(long checkpointId) throws IOException {
        if (restingState != null) {
            return restingState;
        }
        List<KafkaWriterState> state = stock.snapshotState(checkpointId);
        if (state.stream()
                .allMatch(part -> part.getPrecommittedTransactionalIds().isEmpty())) {
            restingState = state;
            restingSince = System.nanoTime();
        }
        return state;
    }

    @Override
    public void close() throws Exception {
        stock.close();
    }
}
