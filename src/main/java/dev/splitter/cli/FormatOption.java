package dev.splitter.cli;

import picocli.CommandLine.Option;

/** The choice between a report for people and one for programs. */
final class FormatOption {
    enum Format {
        TEXT,
        JSON;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    boolean isJson() {
        return format == Format.JSON;
    }
}
