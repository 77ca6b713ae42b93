package dev.splitter.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print the script that completes commands and options in bash and zsh.",
        footer = "  source <(splitter completion)")
final class CompletionCommand extends Subcommand {
    @Override
    public Integer call() {
        out().document(AutoComplete.bash("splitter", main().commandLine("")));
        return Exit.OK;
    }
}
