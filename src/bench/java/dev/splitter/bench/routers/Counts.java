package dev.splitter.bench.routers;

import dev.splitter.routing.Router;
import java.util.Arrays;

/** Records in each destination, indexed by its bit in a router's mask. */
final class Counts {
    private Counts() {}

    static long[] none() {
        return new long[Router.ERRORS + 1];
    }

    static long total(long[] counts) {
        return Arrays.stream(counts).sum();
    }

    static void requireEqual(Entrant entrant, long[] expected, long[] found) {
        if (!Arrays.equals(expected, found)) {
            throw new BenchmarkFailure(
                    "%s wrote other counts by branch, unmatched and errors.%nExpected: %s%nFound:    %s"
                            .formatted(entrant, Arrays.toString(expected), Arrays.toString(found)));
        }
    }
}
