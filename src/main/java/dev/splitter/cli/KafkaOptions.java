package dev.splitter.cli;

import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach Kafka. There is no default address, so that an update never goes to a cluster that nobody named. */
final class KafkaOptions {
    @Option(
            names = "--bootstrap-server",
            paramLabel = "HOST:PORT",
            defaultValue = "${env:SPLITTER_BOOTSTRAP_SERVER}",
            description = "Kafka's address. Default: $SPLITTER_BOOTSTRAP_SERVER.")
    private @Nullable String bootstrapServer;

    @Option(
            names = "--command-config",
            paramLabel = "FILE",
            defaultValue = "${env:SPLITTER_COMMAND_CONFIG}",
            description = "Kafka client properties, for TLS or a login. Default: $SPLITTER_COMMAND_CONFIG.")
    private @Nullable Path commandConfig;

    String bootstrapServer() {
        if (bootstrapServer == null || bootstrapServer.isBlank()) {
            throw CommandFailure.usage(
                    "say where Kafka is: give --bootstrap-server HOST:PORT, or set SPLITTER_BOOTSTRAP_SERVER");
        }
        return bootstrapServer;
    }

    @Nullable
    Path commandConfig() {
        return commandConfig;
    }

    KafkaCluster connect() {
        return KafkaCluster.connect(KafkaSettings.of(bootstrapServer(), commandConfig));
    }
}
