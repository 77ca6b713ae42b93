package dev.splitter.bench.peers;

import java.nio.ByteBuffer;

/** A record key of 12 bytes: an id, then the event's destinations, for a peer that does not work them out. */
public final class AnswerKey {
    private AnswerKey() {}

    public static byte[] of(long id, int destinations) {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(id)
                .putInt(destinations)
                .array();
    }

    static int destinations(byte[] key) {
        return ByteBuffer.wrap(key).getInt(Long.BYTES);
    }
}
