package dev.splitter.harness;

import static dev.splitter.harness.Sandbox.LOOPBACK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessSpec;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.jobmanager.JobManagerProcessUtils;
import org.apache.flink.runtime.util.config.memory.ProcessMemoryUtils;

/** Does what the scripts in Flink's {@code bin/} do: turns a configuration into JVM command lines. */
final class FlinkLauncher {
    static final Path SHIPPED = Path.of("flink-conf").toAbsolutePath();

    private final Path home;
    private final Configuration configuration;
    private final List<String> jvmOptions;
    private final AtomicInteger launches = new AtomicInteger();

    FlinkLauncher(Path home, Configuration configuration, List<String> jvmOptions) throws IOException {
        this.home = home;
        this.configuration = configuration;
        this.jvmOptions = jvmOptions;
        String temporary = Files.createDirectories(home.resolve("tmp")).toString();
        configuration.setString("io.tmp.dirs", temporary);
        configuration.setString("web.tmpdir", temporary);
        // Also how long the REST API caches its answers, which tests poll.
        configuration.setString("web.refresh-interval", "200");
        configuration.setString("jobmanager.rpc.port", Integer.toString(Sandbox.freePort()));
        configuration.set(RestOptions.PORT, Sandbox.freePort());
        for (String key : List.of(
                "jobmanager.rpc.address",
                "jobmanager.bind-host",
                "taskmanager.host",
                "taskmanager.bind-host",
                "rest.address",
                "rest.bind-address")) {
            configuration.setString(key, LOOPBACK);
        }
        Files.createDirectories(home.resolve("plugins"));
        Files.write(home.resolve("config.yaml"), ConfigurationUtils.convertConfigToWritableLines(configuration, true));
    }

    String restAddress() {
        return "http://" + LOOPBACK + ":" + configuration.get(RestOptions.PORT);
    }

    ChildProcess jobManager(String entryPoint, List<String> arguments) {
        String memory = JobManagerProcessUtils.generateJvmParametersStr(
                JobManagerProcessUtils.processSpecFromConfig(configuration), configuration);
        return server("jobmanager", memory, entryPoint, arguments);
    }

    ChildProcess taskManager() {
        TaskExecutorProcessSpec memory = TaskExecutorProcessUtils.processSpecFromConfig(configuration);
        return server(
                "taskmanager",
                ProcessMemoryUtils.generateJvmParametersStr(memory),
                "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
                words(TaskExecutorProcessUtils.generateDynamicConfigsStr(memory)));
    }

    ChildProcess client(List<String> arguments) {
        return java("cli", "cli", ChildProcess.QUICK_START, "org.apache.flink.client.cli.CliFrontend", arguments);
    }

    private ChildProcess server(String role, String memory, String mainClass, List<String> arguments) {
        List<String> options = new ArrayList<>(jvmOptions);
        options.addAll(words(memory));
        List<String> all = new ArrayList<>(List.of("--configDir", home.toString()));
        all.addAll(arguments);
        return java(role, "console", options, mainClass, all);
    }

    private ChildProcess java(
            String role, String logging, List<String> options, String mainClass, List<String> arguments) {
        String name = role + "-" + launches.incrementAndGet();
        List<String> command = new ArrayList<>(options);
        command.addAll(words(configuration.get(CoreOptions.FLINK_JVM_OPTIONS)));
        command.add("-Djava.io.tmpdir=" + home.resolve("tmp"));
        command.add("-Dlog.file=" + home.resolve(name + ".log"));
        command.add("-Dlog4j.configurationFile=" + SHIPPED.resolve("log4j-" + logging + ".properties"));
        command.addAll(List.of("-cp", Classpaths.flink(), mainClass));
        command.addAll(arguments);
        Map<String, String> environment = Map.of(
                "FLINK_CONF_DIR", home.toString(),
                "FLINK_PLUGINS_DIR", home.resolve("plugins").toString());
        return ChildProcess.java(home.resolve(name + ".out"), environment, command);
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }
}
