package dev.splitter.cli;

import dev.splitter.harness.ChildProcess;
import dev.splitter.harness.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged program in a process of its own, for the commands that run until they are stopped. */
final class SplitterJar {
    private SplitterJar() {}

    static ChildProcess start(Path log, Map<String, String> environment, String... arguments) {
        List<String> command = new ArrayList<>(ChildProcess.QUICK_START);
        command.addAll(List.of("-jar", "target/splitter.jar"));
        command.addAll(List.of(arguments));
        return ChildProcess.java(log, environment, command);
    }

    /** Waits for the pattern in the output, and gives its first group. */
    static String awaitOutput(ChildProcess process, String pattern) {
        Matcher matcher = Pattern.compile(pattern).matcher("");
        Sandbox.await(pattern).until(() -> {
            process.requireAlive();
            return matcher.reset(process.output()).find();
        });
        return matcher.group(1);
    }
}
