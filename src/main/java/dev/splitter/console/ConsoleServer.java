package dev.splitter.console;

import io.javalin.Javalin;
import java.net.URI;

/** The console's HTTP server: the page and its API. */
public final class ConsoleServer implements AutoCloseable {
    private final Javalin server;
    private final URI address;

    private ConsoleServer(Javalin server, URI address) {
        this.server = server;
        this.address = address;
    }

    /** Returns once the server listens. Throws {@link ConsoleException} where the options cannot work. */
    public static ConsoleServer start(ConsoleOptions options) {
        Javalin server = Javalin.create().start(options.host(), options.port());
        return new ConsoleServer(server, URI.create("http://" + options.host() + ":" + server.port() + "/"));
    }

    /** Where to point a browser. It never holds the token, for which the page asks. */
    public URI address() {
        return address;
    }

    @Override
    public void close() {
        server.stop();
    }
}
