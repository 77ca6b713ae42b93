package dev.splitter.local;

import dev.splitter.job.CannotStart;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** The only address on which the embedded servers listen. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private Loopback() {}

    /** The port itself, or any free one for 0. A server would take long to fail on one that is in use. */
    @SuppressWarnings("AddressSelection") // The host is a literal address.
    static int freePort(int port, String purpose) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(HOST))) {
            return socket.getLocalPort();
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotStart("Cannot use port " + port + " for " + purpose + ": " + e.getMessage() + ".");
        }
    }
}
