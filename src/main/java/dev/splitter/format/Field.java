package dev.splitter.format;

import dev.splitter.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A wanted path of names in a {@link FieldTree}. Most tests compare one with a literal, and need no {@link Value} if the
 * field is plain. A format may deny that of any field, and {@link #read} then decides.
 */
public interface Field {
    /** Asks for this member from the next load on. Rules ask for all of theirs while they are compiled. */
    Field child(String name);

    /** Gives what the tree's last load found here, which may be missing. */
    void read(Value into);

    /**
     * The array in which a string stands as it is, from {@link #textStart} to {@link #textEnd}; else null. Its bytes
     * need not be UTF-8, and the view then has U+FFFD for those that are not.
     */
    default byte @Nullable [] plainText() {
        return null;
    }

    default int textStart() {
        return 0;
    }

    default int textEnd() {
        return 0;
    }

    /** A finite double whose shortest decimal is exactly this number; else NaN. */
    default double plainNumber() {
        return Double.NaN;
    }

    /** Null unless this is a boolean. */
    default @Nullable Boolean plainBoolean() {
        return null;
    }

    /** Whether an element is the first bytes of the literal. Null unless this is an array of plain text. */
    default @Nullable Boolean hasPlainElement(byte[] literal, int length) {
        return null;
    }
}
