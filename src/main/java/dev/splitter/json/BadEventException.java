package dev.splitter.json;

/** An event that is not JSON, or is past a limit. It has no stack trace, since a topic may be full of such events. */
public final class BadEventException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    BadEventException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }

    static BadEventException expected(String what, byte[] json, int at) {
        if (at >= json.length) {
            return new BadEventException(
                    "not JSON: expected " + what + ", but the event ends after byte " + json.length);
        }
        int found = json[at] & 0xFF;
        String shown = found >= ' ' && found < 0x7F ? "'" + (char) found + "'" : "0x%02X".formatted(found);
        return new BadEventException("not JSON: expected " + what + " at byte " + (at + 1) + ", but found " + shown);
    }
}
