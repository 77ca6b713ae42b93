package dev.splitter.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The {@code splitter} program. */
@Command(
        name = "splitter",
        description = "Routes the JSON events of a Kafka topic to other topics, by rules that change while it runs.",
        synopsisSubcommandLabel = "COMMAND",
        abbreviateSynopsis = true,
        descriptionHeading = "%n",
        optionListHeading = "%n",
        commandListHeading = "%nCommands:%n",
        footer = {
            "",
            "Start with `splitter demo`. `splitter COMMAND --help` has options and examples.",
            "Exit status: 0 fine; 1 rules, tests or update failed; 2 wrong usage; 3 Kafka or Flink not reached."
        })
public final class Main {
    private static final int HELP_WIDTH = 100;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private final Streams streams;
    private final InputFiles files;

    private Main(Streams streams) {
        this.streams = streams;
        this.files = new InputFiles(streams);
    }

    public static void main(String[] arguments) {
        JvmWarnings.silence();
        System.exit(run(Streams.ofProcess(), arguments));
    }

    static int run(Streams streams, String... arguments) {
        try {
            int status = new Main(streams).execute(arguments);
            streams.out().flush();
            return status;
        } catch (Exception e) {
            return new FailureHandler(streams).handle(e);
        }
    }

    Streams streams() {
        return streams;
    }

    InputFiles files() {
        return files;
    }

    private int execute(String... arguments) throws Exception {
        CommandLine root = commandLine(arguments.length == 0 ? "" : arguments[0]);
        ParseResult parsed = root.parseArgs(arguments);
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        CommandLine command = chosen.commandSpec().commandLine();
        if (version) {
            String number = Main.class.getPackage().getImplementationVersion();
            streams.out().line("splitter " + Objects.requireNonNullElse(number, "(not packaged)"));
            return Exit.OK;
        }
        if (help || chosen.isUsageHelpRequested()) {
            streams.out().lines(command.getUsageMessage(Ansi.OFF));
            return Exit.OK;
        }
        if (!parsed.hasSubcommand()) {
            streams.note(root.getUsageMessage(Ansi.OFF).lines().toList());
            return Exit.USAGE;
        }
        return command.<Callable<Integer>>getCommand().call();
    }

    /** With only that command if there is one of that name, since reading them all takes much of the start-up time. */
    CommandLine commandLine(String wanted) {
        CommandLine root = new CommandLine(this);
        Map<String, Supplier<Subcommand>> commands = commands();
        commands.forEach((name, command) -> {
            if (name.equals(wanted) || !commands.containsKey(wanted)) {
                root.addSubcommand(name, command.get());
            }
        });
        return root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setUsageHelpWidth(HELP_WIDTH);
    }

    private static Map<String, Supplier<Subcommand>> commands() {
        Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
        commands.put("demo", DemoCommand::new);
        commands.put("schema", SchemaCommand::new);
        commands.put("check", CheckCommand::new);
        commands.put("route", RouteCommand::new);
        commands.put("diff", DiffCommand::new);
        commands.put("run", RunCommand::new);
        commands.put("apply", ApplyCommand::new);
        commands.put("status", StatusCommand::new);
        commands.put("history", HistoryCommand::new);
        commands.put("rollback", RollbackCommand::new);
        commands.put("list", ListCommand::new);
        commands.put("console", ConsoleCommand::new);
        commands.put("completion", CompletionCommand::new);
        return commands;
    }
}
