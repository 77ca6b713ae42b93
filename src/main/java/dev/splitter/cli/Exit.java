package dev.splitter.cli;

/** The exit statuses. */
final class Exit {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int USAGE = 2;
    static final int UNREACHABLE = 3;
    // These two are what a shell reports for a program that SIGINT or SIGPIPE ended.
    static final int INTERRUPTED = 130;
    static final int PIPE_CLOSED = 141;

    private Exit() {}
}
