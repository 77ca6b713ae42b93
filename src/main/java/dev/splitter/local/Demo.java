package dev.splitter.local;

import dev.splitter.job.JobOptions;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaSettings;
import dev.splitter.routing.RuleValidator;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.IOUtils;

/** Kafka, Flink, the shop example and its traffic, all in this process. Nothing is left on disk afterwards. */
public final class Demo implements AutoCloseable {
    public static final String NAME = "shop";

    private final Deque<AutoCloseable> parts;
    private final String bootstrapServer;
    private final URI flinkAddress;

    private Demo(Deque<AutoCloseable> parts, String bootstrapServer, URI flinkAddress) {
        this.parts = parts;
        this.bootstrapServer = bootstrapServer;
        this.flinkAddress = flinkAddress;
    }

    /** Port 0 stands for any free one. {@code say} takes progress. A port in use throws {@code CannotStart}. */
    public static Demo start(int kafkaPort, int flinkPort, Consumer<String> say) throws Exception {
        Loopback.freePort(flinkPort, "the Flink web UI");
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            Path directory = Files.createTempDirectory("splitter-demo");
            parts.push(() -> FileUtils.deleteDirectoryQuietly(directory.toFile()));
            say.accept("Starting Kafka.");
            EmbeddedKafka kafka = EmbeddedKafka.start(directory.resolve("kafka"), kafkaPort);
            parts.push(kafka);
            try (KafkaCluster cluster = KafkaCluster.open(KafkaSettings.of(kafka.bootstrapServer()))) {
                parts.push(new SampleTraffic(cluster));
            }
            say.accept("Starting Flink.");
            LocalFlink flink = LocalFlink.startSession(directory.resolve("flink"), flinkPort);
            parts.push(flink);
            LocalJob job = flink.submit(
                    RuleValidator.validate("shop.yaml", SampleTraffic.example("shop.yaml")),
                    JobOptions.parse("--bootstrap-server", kafka.bootstrapServer(), "--create-topics"),
                    2,
                    say);
            parts.push(job::cancel);
            return new Demo(parts, kafka.bootstrapServer(), flink.address());
        } catch (Exception e) {
            IOUtils.closeAllQuietly(parts);
            throw e;
        }
    }

    public String bootstrapServer() {
        return bootstrapServer;
    }

    public URI flinkAddress() {
        return flinkAddress;
    }

    @Override
    public void close() {
        IOUtils.closeAllQuietly(parts);
    }
}
