package dev.splitter.bench.routers;

import java.util.List;
import java.util.Locale;

/** What the routers are given. */
enum Workload {
    SMALL,
    LARGE,
    /** Small events in a source that is compressed. */
    LZ4,
    /** Small events, each copied to every branch that matches. */
    BROADCAST,
    FILE,
    /** Small events at a steady rate, and then none. */
    LATENCY;

    static final List<Workload> SUITE = List.of(SMALL, LARGE, LZ4, BROADCAST, LATENCY);

    List<Contender> usualRouters() {
        return switch (this) {
            case SMALL -> List.of(Contender.values());
            case LARGE, FILE -> List.of(Contender.SPLITTER, Contender.STREAMS_TUNED, Contender.RELAY);
            case LZ4, BROADCAST -> List.of(Contender.SPLITTER, Contender.STREAMS_TUNED);
            case LATENCY -> List.of(Contender.SPLITTER);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
