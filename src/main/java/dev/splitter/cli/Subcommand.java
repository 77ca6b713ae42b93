package dev.splitter.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** What every command has: its streams and its help. {@link #call} gives the exit status. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        parameterListHeading = "%n",
        descriptionHeading = "%n",
        footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 1,
            description = "Show this help.")
    boolean help;

    final Main main() {
        return main;
    }

    final Streams streams() {
        return main.streams();
    }

    final InputFiles files() {
        return main.files();
    }

    final Printer out() {
        return streams().out();
    }
}
