package dev.splitter.console;

/** The console cannot start with the options given. The message is written for users. */
public final class ConsoleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ConsoleException(String message) {
        super(message);
    }
}
