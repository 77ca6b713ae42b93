package dev.splitter.job.sink;

import dev.splitter.kafka.Interrupts;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.ExecutorUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Flink shuts the whole TaskManager down if a failed task throws while it closes, or takes minutes to. The stock sink
 * does the first after a failed send, and the second while Kafka is away. Nothing rests on a clean close: all that
 * counts was flushed at a checkpoint, and the next start aborts what is left open.
 */
final class Closing {
    private static final Logger LOG = LoggerFactory.getLogger(Closing.class);

    /** Enough to abort a transaction. A task closes its twelve sinks one after the other. */
    private static final long PATIENCE_SECONDS = 2;

    private Closing() {}

    static void quicklyAndQuietly(AutoCloseable part) {
        ExecutorService thread = Executors.newSingleThreadExecutor(new ExecutorThreadFactory("splitter-close"));
        thread.execute(() -> {
            try {
                part.close();
            } catch (Exception | LinkageError e) {
                // Past its time, the close may outlive the job's class loader.
                LOG.info("A sink did not close cleanly: {}", e.toString());
            }
        });
        Interrupts.deferredDuring(() -> ExecutorUtils.gracefulShutdown(PATIENCE_SECONDS, TimeUnit.SECONDS, thread));
    }
}
