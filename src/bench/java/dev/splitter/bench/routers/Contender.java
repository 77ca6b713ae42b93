package dev.splitter.bench.routers;

import java.util.Locale;

/** The routers that can be compared. */
enum Contender {
    SPLITTER,
    STREAMS_TUNED,
    STREAMS,
    FLINK_SQL,
    RELAY;

    boolean isTransactional() {
        return this == SPLITTER || this == STREAMS_TUNED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
