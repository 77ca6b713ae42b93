package dev.splitter.condition;

/** A condition that cannot be read. The message is the cause. */
public final class ConditionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int offset;
    private final String message;
    private final String fix;

    ConditionException(int offset, String message, String fix) {
        this.offset = offset;
        this.message = message;
        this.fix = fix;
    }

    /** The index of the fault in the condition's text; the text's length where it ends too soon. */
    public int offset() {
        return offset;
    }

    @Override
    public String getMessage() {
        return message;
    }

    public String fix() {
        return fix;
    }
}
