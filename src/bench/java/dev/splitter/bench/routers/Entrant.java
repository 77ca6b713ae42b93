package dev.splitter.bench.routers;

/** A router with so many subtasks or threads. */
record Entrant(Contender router, int parallelism) {
    @Override
    public String toString() {
        return router + "-p" + parallelism;
    }
}
