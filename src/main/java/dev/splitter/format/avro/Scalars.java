package dev.splitter.format.avro;

import dev.splitter.format.binary.NumberViews;
import dev.splitter.format.binary.TextViews;
import dev.splitter.format.binary.TimeViews;
import dev.splitter.value.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.avro.Schema;

/** Turns checked bytes into the scalars of the JSON view. */
final class Scalars {
    private static final VarHandle FLOATS =
            MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int NANOS_A_SECOND = 1_000_000_000;

    private Scalars() {}

    static int end(AvroType type, byte[] bytes, int at) {
        Schema.Type encoding = type.encoding;
        if (encoding == Schema.Type.STRING || encoding == Schema.Type.BYTES) {
            return Varints.end(bytes, at) + Varints.readInt(bytes, at);
        }
        boolean integer = encoding == Schema.Type.INT || encoding == Schema.Type.LONG || encoding == Schema.Type.ENUM;
        return integer ? Varints.end(bytes, at) : at + type.width;
    }

    static boolean readBoolean(byte[] bytes, int at) {
        return bytes[at] == 1;
    }

    static double readDouble(byte[] bytes, int at) {
        return (double) DOUBLES.get(bytes, at);
    }

    static void read(AvroType type, byte[] bytes, int from, int to, Value into) {
        switch (type.kind) {
            case STRING -> TextViews.ofUtf8(bytes, Varints.end(bytes, from), to, into);
            case NUMBER -> into.setNumber(integer(type, bytes, from));
            case ENUM -> {
                byte[] symbol = type.encodedNames[Varints.readInt(bytes, from)];
                into.setString(symbol, 0, symbol.length);
            }
            case NULL -> into.setNull();
            case BOOLEAN -> into.setBoolean(readBoolean(bytes, from));
            case DOUBLE -> NumberViews.ofDouble(readDouble(bytes, from), into);
            default -> readRarer(type, bytes, from, to, into);
        }
    }

    private static void readRarer(AvroType type, byte[] bytes, int from, int to, Value into) {
        int content = type.encoding == Schema.Type.BYTES ? Varints.end(bytes, from) : from;
        switch (type.kind) {
            case FLOAT -> NumberViews.ofFloat((float) FLOATS.get(bytes, from), into);
            case BYTES -> TextViews.ofBase64(bytes, content, to, into);
            case UUID -> TextViews.ofUuid(bytes, from, into);
            case DECIMAL -> NumberViews.ofDecimal(bytes, content, to, type.scale, into);
            case BIG_DECIMAL -> Decimals.readBig(bytes, content, into);
            case DATE -> TimeViews.ofDate(Varints.readInt(bytes, from), into);
            case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> readTime(type, integer(type, bytes, from), into);
            default -> throw new IllegalArgumentException("not a scalar: " + type.name);
        }
    }

    private static void readTime(AvroType type, long ticks, Value into) {
        int ticksASecond = type.scale == 3 ? 1_000 : type.scale == 6 ? 1_000_000 : NANOS_A_SECOND;
        long seconds = Math.floorDiv(ticks, ticksASecond);
        int nanos = (int) (ticks - seconds * ticksASecond) * (NANOS_A_SECOND / ticksASecond);
        if (type.kind == Kind.TIMESTAMP) {
            TimeViews.ofTimestamp(seconds, nanos, into);
        } else if (type.kind == Kind.LOCAL_TIMESTAMP) {
            TimeViews.ofLocalTimestamp(seconds, nanos, into);
        } else if (seconds >= 0 && seconds < TimeViews.SECONDS_A_DAY) {
            TimeViews.ofTime((int) seconds, nanos, into);
        } else {
            // No time of day, but databases do write such, as MySQL's TIME of 800 hours.
            into.setNumber(ticks);
        }
    }

    private static long integer(AvroType type, byte[] bytes, int at) {
        return type.encoding == Schema.Type.INT ? Varints.readInt(bytes, at) : Varints.readLong(bytes, at);
    }
}
