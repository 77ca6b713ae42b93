package dev.splitter.job;

import dev.splitter.kafka.KafkaSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that {@code flink run} and {@code splitter run} share. */
public final class JobOptions {
    @Option(names = "--bootstrap-server", required = true, paramLabel = "HOST:PORT", description = "Where Kafka is.")
    String bootstrapServer;

    @Option(
            names = "--command-config",
            paramLabel = "FILE",
            description = "Kafka client settings, such as TLS and SASL.")
    @Nullable
    Path commandConfig;

    @Option(
            names = "--delivery",
            paramLabel = "GUARANTEE",
            converter = Delivery.Converter.class,
            description = "exactly-once (the default) or at-least-once.")
    Delivery delivery = Delivery.EXACTLY_ONCE;

    @Option(
            names = "--start-from",
            paramLabel = "WHERE",
            converter = StartFrom.Converter.class,
            description = "earliest (the default), latest, or a time: ISO-8601 or epoch milliseconds."
                    + " Only for a source in which this name has no recorded progress.")
    StartFrom startFrom = StartFrom.EARLIEST;

    @Option(names = "--create-topics", description = "Also create missing destinations outside <name>.*.")
    boolean createTopics;

    @Option(names = "--accept-gap", description = "Go on past expired source data, or from a week-old savepoint.")
    boolean acceptGap;

    public static JobOptions parse(String... arguments) {
        return CommandLine.populateCommand(new JobOptions(), arguments);
    }

    public KafkaSettings kafka() {
        return KafkaSettings.of(bootstrapServer, commandConfig);
    }

    enum Delivery {
        EXACTLY_ONCE,
        AT_LEAST_ONCE;

        static final class Converter implements CommandLine.ITypeConverter<Delivery> {
            @Override
            public Delivery convert(String word) {
                return switch (word) {
                    case "exactly-once" -> EXACTLY_ONCE;
                    case "at-least-once" -> AT_LEAST_ONCE;
                    default -> throw new TypeConversionException("give exactly-once or at-least-once");
                };
            }
        }
    }
}
