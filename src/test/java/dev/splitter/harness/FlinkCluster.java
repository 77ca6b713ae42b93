package dev.splitter.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.GlobalConfiguration;

/**
 * A JobManager and TaskManagers with only Flink on their classpath, configured by {@code flink-conf/} but for ports and
 * paths. Plugins are read from {@code plugins/} in the cluster's directory, which starts empty: the Prometheus reporter
 * cannot be bound to loopback, so no test starts it unasked.
 */
public final class FlinkCluster implements AutoCloseable {
    public static final Path JOB_JAR = Path.of("target", "splitter-job.jar").toAbsolutePath();

    private static final Pattern SUBMITTED = Pattern.compile("submitted with JobID (\\p{XDigit}{32})");

    private final FlinkLauncher launcher;
    private final FlinkRest rest;
    private final ChildProcess jobManager;
    private final List<ChildProcess> taskManagers = new CopyOnWriteArrayList<>();

    /** How a run of the {@code flink} command ended. */
    public record CliResult(int status, String output) {}

    public static Builder in(Path directory) {
        return new Builder(directory);
    }

    public static final class Builder {
        private final Path directory;
        private final Map<String, String> settings = new HashMap<>();
        private List<String> jvmOptions = ChildProcess.QUICK_START;
        private int taskManagers = 1;
        private boolean stock;

        private Builder(Path directory) {
            this.directory = directory;
        }

        public Builder set(String key, String value) {
            settings.put(key, value);
            return this;
        }

        public Builder taskManagers(int count) {
            taskManagers = count;
            return this;
        }

        /** In place of {@link ChildProcess#QUICK_START}; none gives the JVM's full speed. */
        public Builder jvmOptions(String... options) {
            jvmOptions = List.of(options);
            return this;
        }

        /** Flink as it is downloaded: its default memory, and nothing said of checkpoints or restarts. */
        public Builder stock() {
            stock = true;
            return this;
        }

        public FlinkCluster startSession() throws IOException {
            return new FlinkCluster(
                    this, "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint", List.of());
        }

        /** Application mode: the JobManager runs the job jar's main method with these arguments. */
        public FlinkCluster startApplication(List<String> jobArguments) throws IOException {
            // --jars takes every word up to the next option of Flink's own.
            List<String> arguments = new ArrayList<>(
                    List.of("--jars", JOB_JAR.toUri().toString(), "--job-classname", "dev.splitter.job.SplitterJob"));
            arguments.addAll(jobArguments);
            set("user.artifacts.base-dir", directory.resolve("artifacts").toString());
            return new FlinkCluster(
                    this, "org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint", arguments);
        }

        private Configuration configuration() {
            Configuration shipped = GlobalConfiguration.loadConfiguration(FlinkLauncher.SHIPPED.toString());
            Configuration configuration = stock ? new Configuration() : shipped;
            if (stock) {
                configuration.set(CoreOptions.FLINK_JVM_OPTIONS, shipped.get(CoreOptions.FLINK_JVM_OPTIONS));
                configuration.setString("jobmanager.memory.process.size", "1600m");
                configuration.setString("taskmanager.memory.process.size", "1728m");
            } else {
                configuration.setString("execution.checkpointing.dir", uri("checkpoints"));
                configuration.setString("execution.checkpointing.savepoint-dir", uri("savepoints"));
            }
            settings.forEach(configuration::setString);
            return configuration;
        }

        private String uri(String child) {
            return directory.resolve(child).toUri().toString();
        }
    }

    private FlinkCluster(Builder options, String entryPoint, List<String> arguments) throws IOException {
        launcher = new FlinkLauncher(options.directory, options.configuration(), options.jvmOptions);
        rest = new FlinkRest(launcher.restAddress());
        jobManager = launcher.jobManager(entryPoint, arguments);
        for (int i = 0; i < options.taskManagers; i++) {
            addTaskManager();
        }
        Sandbox.await("the Flink cluster")
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .until(() -> {
                    jobManager.requireAlive();
                    taskManagers.forEach(ChildProcess::requireAlive);
                    return rest.get("/overview").path("taskmanagers").asInt() == options.taskManagers;
                });
    }

    public FlinkRest rest() {
        return rest;
    }

    public ChildProcess jobManager() {
        return jobManager;
    }

    /** Those that are alive, oldest first. */
    public List<ChildProcess> taskManagers() {
        return taskManagers.stream().filter(ChildProcess::isAlive).toList();
    }

    /** Starts one more TaskManager, and does not wait for it to register. */
    public void addTaskManager() {
        taskManagers.add(launcher.taskManager());
    }

    /** Runs the {@code flink} command. */
    public CliResult cli(List<String> arguments) {
        try (ChildProcess client = launcher.client(arguments)) {
            return new CliResult(client.awaitExit(), client.output());
        }
    }

    /** {@code flink run --detached} with the job jar and these arguments. */
    public CliResult tryRun(List<String> jobArguments) {
        List<String> arguments = new ArrayList<>(List.of("run", "--detached", JOB_JAR.toString()));
        arguments.addAll(jobArguments);
        return cli(arguments);
    }

    /** Like {@link #tryRun}, for a submission that has to succeed. */
    public FlinkJob run(List<String> jobArguments) {
        String output = tryRun(jobArguments).output();
        Matcher submitted = SUBMITTED.matcher(output);
        assertThat(submitted.find()).as("a job id in:%n%s", output).isTrue();
        return new FlinkJob(rest, submitted.group(1));
    }

    @Override
    public void close() {
        taskManagers.forEach(ChildProcess::kill);
        jobManager.kill();
    }
}
