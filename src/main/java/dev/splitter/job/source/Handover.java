package dev.splitter.job.source;

import dev.splitter.job.plan.JobPlan;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Passes batches from a source subtask to its router by reference. Flink cannot chain the two, and its own exchange
 * would copy every event three times. So the two are placed in one slot, and the stream carries a ticket for each
 * batch, which keeps its place among the checkpoint barriers. Flink never checkpoints what is in a forward exchange.
 */
public final class Handover {
    /** Tickets are too small to fill Flink's buffers, so this is what pushes back on the fetcher. */
    private static final long MAX_WAITING_BYTES = 1 << 20;

    private static final Map<Long, Handover> BY_TICKET = new ConcurrentHashMap<>();

    /** New with each attempt, so that a router that outlives its job cannot take its successor's events. */
    private final long ticket = ThreadLocalRandom.current().nextLong();

    private final String place;
    private final Queue<EventBatch> batches = new ConcurrentLinkedQueue<>();
    private long waitingBytes;

    private Handover(String place) {
        this.place = place;
    }

    static Handover open(JobPlan plan, int subtask) {
        close(plan, subtask);
        Handover handover = new Handover(place(plan, subtask));
        BY_TICKET.put(handover.ticket, handover);
        return handover;
    }

    /** For the router to call: a source that fails must leave its batches, or the router's failure would hide its own. */
    public static void close(JobPlan plan, int subtask) {
        BY_TICKET.values().removeIf(handover -> handover.place.equals(place(plan, subtask)));
    }

    private static String place(JobPlan plan, int subtask) {
        return plan.lineage() + "/" + subtask;
    }

    /** Whether the router has caught up within this time. */
    synchronized boolean awaitRoom(Duration time) throws InterruptedException {
        long deadline = System.nanoTime() + time.toNanos();
        while (waitingBytes >= MAX_WAITING_BYTES && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return waitingBytes < MAX_WAITING_BYTES;
    }

    /** Counts a batch from the moment it is fetched. */
    synchronized void expect(EventBatch batch) {
        waitingBytes += batch.bytes();
    }

    /** Gives the ticket to emit. */
    long leave(EventBatch batch) {
        batches.add(batch);
        return ticket;
    }

    public static EventBatch take(long ticket, JobPlan plan, int subtask) {
        Handover handover = BY_TICKET.get(ticket);
        if (handover == null || !handover.place.equals(place(plan, subtask))) {
            throw new IllegalStateException("Events and Router must have the same parallelism and share their slots");
        }
        EventBatch batch = handover.batches.remove();
        handover.release(batch);
        return batch;
    }

    private synchronized void release(EventBatch batch) {
        waitingBytes -= batch.bytes();
        // Waking the fetcher for each batch would cost a thread switch each.
        if (waitingBytes < MAX_WAITING_BYTES / 2) {
            notifyAll();
        }
    }
}
