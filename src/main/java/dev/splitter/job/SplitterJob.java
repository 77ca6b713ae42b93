package dev.splitter.job;

import dev.splitter.kafka.KafkaFailure;
import dev.splitter.routing.RuleValidator;
import dev.splitter.routing.Validation;
import dev.splitter.rules.RuleFile;
import dev.splitter.rules.TopicNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.flink.client.program.ProgramParametrizationException;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The job jar's entry point, for {@code flink run}, the REST API and application mode. */
@Command(name = "flink run splitter-job.jar", sortOptions = false)
public final class SplitterJob {
    @Option(
            names = "--rules",
            paramLabel = "FILE",
            description = "The rule file, which names the splitter and its source.")
    @Nullable
    Path rules;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "In place of --rules, where they are published already.")
    @Nullable
    String name;

    @Mixin
    JobOptions options;

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        SplitterJob job = new SplitterJob();
        CommandLine commandLine = new CommandLine(job);
        try {
            commandLine.parseArgs(arguments);
            job.prepare(new Submission(flink, job.options, System.out::println));
        } catch (CommandLine.ParameterException e) {
            throw new ProgramParametrizationException(
                    e.getMessage() + "\n" + commandLine.getUsageMessage(CommandLine.Help.Ansi.OFF));
        } catch (CannotStart | KafkaFailure e) {
            // The one exception that Flink's CLI prints without a stack trace.
            throw new ProgramParametrizationException(e.getMessage());
        }
        flink.execute();
    }

    private void prepare(Submission submission) {
        if (rules != null && name == null) {
            submission.prepare(validate(rules));
        } else if (name == null || rules != null) {
            throw new CannotStart("Give either --rules FILE or --name NAME.");
        } else if (TopicNames.isLegalSplitterName(name)) {
            submission.prepare(name);
        } else {
            throw new CannotStart("--name takes a splitter's name: letters, digits, _ and -.");
        }
    }

    private static Validation validate(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return RuleValidator.validate(file.toString(), in.readNBytes(RuleFile.MAX_BYTES + 1));
        } catch (IOException e) {
            throw new CannotStart("Cannot read " + file + ": "
                    + (e instanceof NoSuchFileException ? "no such file" : e.getMessage()));
        }
    }
}
