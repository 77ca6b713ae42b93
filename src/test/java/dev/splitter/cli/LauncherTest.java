package dev.splitter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's decisions, with two small scripts in place of Maven and Java, since a build takes half a minute. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String BUILD = "touch target/splitter.jar target/splitter-job.jar; echo BUILD SUCCESS";

    @TempDir
    Path directory;

    private Path checkout;

    @BeforeEach
    void makeACheckoutWithALinkToItsLauncher() throws IOException {
        checkout = Files.createDirectory(directory.toRealPath().resolve("my checkout"));
        for (String source : List.of("pom.xml", "src/main/A.java", "rules/shop.yaml", "rules/shop.jsonl")) {
            Files.createDirectories(checkout.resolve(source).getParent());
            Files.createFile(checkout.resolve(source));
        }
        Files.copy(Path.of("splitter"), checkout.resolve("splitter"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createDirectory(directory.resolve("bin"));
        Files.createSymbolicLink(directory.resolve("bin/splitter"), Path.of("../my checkout/splitter"));
        tool("java", "printf '%s\\n' \"$@\"; cat; exit 7");
        tool("mvn", "cat >/dev/null; " + BUILD);
    }

    @Test
    void buildsOnceAndPassesArgumentsInputAndStatusThrough() throws Exception {
        Invocation first = launch();
        assertThat(first.out()).endsWith("-jar\n" + checkout.resolve("target/splitter.jar") + "\ntwo words\ninput\n");
        assertThat(first.err()).startsWith("splitter: building");
        assertThat(launch()).isEqualTo(new Invocation(7, first.out(), ""));
    }

    @Test
    void buildsAgainAfterAnEditOrWhenAJarIsGone() throws Exception {
        launch();
        Files.delete(checkout.resolve("target/splitter-job.jar"));
        assertThat(launch().err()).contains("building");
        Files.setLastModifiedTime(
                checkout.resolve("src/main/A.java"), FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(launch().err()).contains("building");
    }

    @Test
    void neverRunsWhatAFailedBuildLeft() throws Exception {
        tool("mvn", "touch target/splitter.jar target/splitter-job.jar; echo '[ERROR] disk full'; exit 1");
        Invocation failed = launch();
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("disk full", "the build failed");
        assertThat(launch()).isEqualTo(failed);
    }

    private void tool(String name, String script) throws IOException {
        Path tool = Files.writeString(directory.resolve("bin").resolve(name), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    }

    private Invocation launch() throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-c", "echo input | splitter 'two words'").directory(directory.toFile());
        builder.environment().put("JAVA_HOME", directory.toString());
        builder.environment().put("PATH", directory.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Invocation(process.waitFor(), out, err);
    }
}
