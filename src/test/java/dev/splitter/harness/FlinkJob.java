package dev.splitter.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A submitted job, seen and steered through the REST API. Closing it cancels it. */
public record FlinkJob(FlinkRest rest, String id) implements AutoCloseable {
    private static final Set<String> ENDED = Set.of("FINISHED", "CANCELED", "FAILED");

    /** The reply of {@code /jobs/<id><path>}. */
    public JsonNode get(String path) {
        return rest.get("/jobs/" + id + path);
    }

    public String state() {
        return get("/status").path("status").asText();
    }

    public boolean hasEnded() {
        return ENDED.contains(state());
    }

    /** Waits for the job to end, and returns the state in which it did. */
    public String awaitEnd() {
        return Sandbox.await("the end of job " + id).until(this::state, ENDED::contains);
    }

    /** The stack traces of the job's failures, newest first; empty if it never failed. */
    public String failures() {
        return String.join("\n", get("/exceptions").findValuesAsText("stacktrace"));
    }

    public void requireNotEnded() {
        if (hasEnded()) {
            throw new AssertionError("Job " + id + " is " + state() + ":\n" + failures());
        }
    }

    /** Waits for a checkpoint that was triggered after this call began. */
    public void awaitCheckpoint() {
        long since = System.currentTimeMillis();
        Sandbox.await("a checkpoint of job " + id).until(() -> {
            requireNotEnded();
            return get("/checkpoints").at("/latest/completed/trigger_timestamp").asLong() > since;
        });
    }

    /** Where the newest checkpoint of a job that has ended is kept. The REST API may still name the one before. */
    public String newestCheckpoint() {
        String named = get("/checkpoints").at("/latest/completed/external_path").asText();
        try (Stream<Path> checkpoints = Files.list(Path.of(URI.create(named)).getParent())) {
            return "file:"
                    + checkpoints
                            .filter(checkpoint -> Files.exists(checkpoint.resolve("_metadata")))
                            .max(Comparator.comparingLong(
                                    checkpoint -> checkpoint.toFile().lastModified()))
                            .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops the job with a savepoint under this directory, and returns the savepoint's location. */
    public String stop(Path directory) {
        String request = rest.send(
                        "POST",
                        "/jobs/" + id + "/stop",
                        Map.of("targetDirectory", directory.toUri().toString()))
                .path("request-id")
                .asText();
        JsonNode outcome = Sandbox.await("the savepoint of job " + id)
                .until(() -> get("/savepoints/" + request).path("operation"), JsonNode::isObject);
        assertThat(outcome.has("location")).as("a savepoint in %s", outcome).isTrue();
        awaitEnd();
        return outcome.path("location").asText();
    }

    public void cancel() {
        if (!hasEnded()) {
            rest.send("PATCH", "/jobs/" + id + "?mode=cancel", Map.of());
            awaitEnd();
        }
    }

    @Override
    public void close() {
        cancel();
    }
}
