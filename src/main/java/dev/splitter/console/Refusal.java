package dev.splitter.console;

import io.javalin.http.HttpStatus;
import java.util.List;

/** A request that cannot be met, worded for the person who made it. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    record Body(String message, List<String> details) {}

    private final HttpStatus status;
    private final transient Body body;

    Refusal(HttpStatus status, String message) {
        this(status, message, List.of());
    }

    Refusal(HttpStatus status, String message, List<String> details) {
        super(message, null, false, false);
        this.status = status;
        this.body = new Body(message, details);
    }

    HttpStatus status() {
        return status;
    }

    Body body() {
        return body;
    }
}
