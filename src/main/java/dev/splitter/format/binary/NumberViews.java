package dev.splitter.format.binary;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.splitter.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Binary numbers as the exact numbers of the JSON view. Those with few digits allocate nothing. */
public final class NumberViews {
    private static final byte[] NAN = "NaN".getBytes(US_ASCII);
    private static final byte[] INFINITY = "-Infinity".getBytes(US_ASCII);

    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private NumberViews() {}

    /**
     * The shortest decimal that reads back as this double, or the text "NaN", "Infinity" or "-Infinity". No two
     * decimals of up to 15 digits share a double, so one of them that reads back is the shortest.
     */
    public static void ofDouble(double number, Value into) {
        double size = Math.abs(number);
        int scale = size < 1e7 ? 8 : size < 1e12 ? 3 : 0;
        double power = size < 1e7 ? 1e8 : size < 1e12 ? 1e3 : 1;
        double digits = Math.rint(number * power);
        if (size < 1e15 && digits / power == number) {
            into.setNumber((long) digits, scale);
        } else if (Double.isFinite(number)) {
            // Before Java 19, Double.toString sometimes gives a digit too many.
            into.setNumber(new BigDecimal(NumberOutput.toString(number, true)));
        } else {
            notFinite(number, into);
        }
    }

    /** As {@link #ofDouble}. A float tells decimals of up to 6 digits apart. */
    public static void ofFloat(float number, Value into) {
        float size = Math.abs(number);
        int scale = 0;
        float power = 1;
        for (; scale < 6 && size * power < 1e5f; scale++) {
            power *= 10;
        }
        float digits = (float) Math.rint((double) number * power);
        if (size < 1e6f && digits / power == number) {
            into.setNumber((long) digits, scale);
        } else if (Float.isFinite(number)) {
            into.setNumber(new BigDecimal(NumberOutput.toString(number, true)));
        } else {
            notFinite(number, into);
        }
    }

    /** An integer as a plain number: NaN unless a double holds it and all that are smaller. */
    public static double plain(long integer) {
        return integer >= -EXACT_IN_A_DOUBLE && integer <= EXACT_IN_A_DOUBLE ? (double) integer : Double.NaN;
    }

    /** NaN for an infinity, which is text in the view. */
    public static double plain(double number) {
        return Double.isFinite(number) ? number : Double.NaN;
    }

    public static void ofUnsigned(long bits, Value into) {
        if (bits >= 0) {
            into.setNumber(bits);
        } else {
            into.setNumber(new BigDecimal(Long.toUnsignedString(bits)));
        }
    }

    /** From one or more bytes of two's complement, the highest first. The time grows with the square of their count. */
    public static void ofDecimal(byte[] bytes, int from, int to, int scale, Value into) {
        long unscaled = bytes[from];
        for (int at = from + 1; at < to; at++) {
            if (unscaled << Byte.SIZE >> Byte.SIZE != unscaled) {
                into.setNumber(new BigDecimal(new BigInteger(bytes, from, to - from), scale));
                return;
            }
            unscaled = (unscaled << Byte.SIZE) | (bytes[at] & 0xFF);
        }
        into.setNumber(unscaled, scale);
    }

    private static void notFinite(double number, Value into) {
        byte[] text = Double.isNaN(number) ? NAN : INFINITY;
        into.setString(text, number > 0 ? 1 : 0, text.length);
    }
}
