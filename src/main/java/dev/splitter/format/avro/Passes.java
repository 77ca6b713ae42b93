package dev.splitter.format.avro;

import org.jspecify.annotations.Nullable;

/** Makes each kind of {@link Pass}. They are lambdas, since the JIT compiler takes what one has captured for constant. */
final class Passes {
    private Passes() {}

    /** @param field where to note the value; null if it is not wanted */
    static Pass scalar(AvroType type, @Nullable AvroField field) {
        Pass check = check(type);
        if (field == null) {
            return check;
        }
        int index = type.index;
        int form = AvroField.formOf(type);
        if (form == AvroField.TEXT) {
            return (bytes, at) -> {
                int end = Varints.endOfSized(bytes, at);
                field.note(index, form, Varints.end(bytes, at), end);
                return end;
            };
        }
        if (form == AvroField.SYMBOL) {
            int[] starts = type.symbolStarts;
            return (bytes, at) -> {
                int symbol = Varints.readIndex(bytes, at, starts.length - 1, "symbol");
                field.note(index, form, starts[symbol], starts[symbol + 1]);
                return Varints.end(bytes, at);
            };
        }
        return (bytes, at) -> {
            int end = check.over(bytes, at);
            field.note(index, form, at, end);
            return end;
        };
    }

    /** For a type that {@linkplain AvroType#isOptionalScalar is one}. */
    static Pass optional(AvroType union, @Nullable AvroField field) {
        Pass first = scalar(union.parts[0], field);
        Pass second = scalar(union.parts[1], field);
        return (bytes, at) -> Varints.readIndex(bytes, at, 2, "branch") == 0
                ? first.over(bytes, Varints.end(bytes, at))
                : second.over(bytes, Varints.end(bytes, at));
    }

    /** Comes before the steps of a wanted record, array or map. */
    static Pass opening(AvroType type, AvroField field) {
        int index = type.index;
        int form = AvroField.formOf(type);
        return (bytes, at) -> {
            field.note(index, form, at, at);
            return at;
        };
    }

    static Pass closing(AvroField field) {
        return (bytes, at) -> {
            field.noteEnd(at);
            return at;
        };
    }

    private static Pass check(AvroType type) {
        int width = type.width;
        int symbols = type.names.size();
        return switch (type.encoding) {
            case STRING -> Varints::endOfSized;
            case BYTES -> type.kind == Kind.BYTES ? Varints::endOfSized : (bytes, at) -> Decimals.end(type, bytes, at);
            case INT -> (bytes, at) -> Varints.check(bytes, at, Varints.INT_BYTES);
            case LONG -> (bytes, at) -> Varints.check(bytes, at, Varints.LONG_BYTES);
            case ENUM ->
                (bytes, at) -> {
                    Varints.readIndex(bytes, at, symbols, "symbol");
                    return Varints.end(bytes, at);
                };
            case NULL, BOOLEAN, FLOAT, DOUBLE, FIXED ->
                (bytes, at) -> {
                    if (width > bytes.length - at) {
                        throw Damage.cutShort(at);
                    }
                    return at + width;
                };
            case RECORD, ARRAY, MAP, UNION -> throw new IllegalArgumentException("not a scalar: " + type.name);
        };
    }
}
