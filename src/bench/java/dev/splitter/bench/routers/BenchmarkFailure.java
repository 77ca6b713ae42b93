package dev.splitter.bench.routers;

/** A reason why there is no figure, worded for whoever runs the benchmark. */
final class BenchmarkFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BenchmarkFailure(String message) {
        super(message);
    }
}
