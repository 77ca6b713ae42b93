package dev.splitter.kafka;

/** Kafka's clients throw when an interrupted thread closes them, and Flink cancels a task by interrupting it. */
public final class Interrupts {
    private Interrupts() {}

    public static void deferredDuring(Runnable work) {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
