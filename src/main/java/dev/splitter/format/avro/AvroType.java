package dev.splitter.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.splitter.format.Declared;
import dev.splitter.value.ValueType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** One part of a schema. Types can contain themselves, so {@link TypeCompiler} completes them; then they never change. */
final class AvroType {
    /** Its place among its schema's types, which is the layout of an array or an object. */
    final int index;

    final Kind kind;
    final Schema.Type encoding;

    /** The logical type, or else the encoding. */
    final String name;

    /** The bytes of a boolean, a float, a double or a fixed; the most of an int or a long. */
    final int width;

    /** The digits after the point: of a decimal, or of a time's seconds. */
    final int scale;

    /** A record's fields' names, or an enum's symbols. */
    final List<String> names;

    final byte[][] encodedNames;

    /** An enum's symbols, one after another. */
    final byte[] symbols;

    /** Where each symbol starts, and where the last ends. */
    final int[] symbolStarts;

    /** A record's fields, a union's branches, or the one type of an array's elements or a map's values. */
    final AvroType[] parts;

    /** The levels of arrays and objects that every value has; 0 for a union, whose branch counts once it is known. */
    int height;

    /** Roughly the bytes of JSON view that every value has, whatever its own bytes say; 0 until measured. */
    long viewSize;

    /** Whether values take no bytes: null, a fixed of size 0, and records of only such. */
    boolean empty;

    AvroType(int index, Schema schema, int partCount) {
        this.index = index;
        kind = Kind.of(schema);
        encoding = schema.getType();
        LogicalType logical = schema.getLogicalType();
        name = logical == null ? encoding.getName() : logical.getName();
        width = switch (encoding) {
            case BOOLEAN -> 1;
            case INT -> Varints.INT_BYTES;
            case LONG -> Varints.LONG_BYTES;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            case FIXED -> schema.getFixedSize();
            default -> 0;
        };
        int secondScale = name.endsWith("millis") ? 3 : name.endsWith("micros") ? 6 : 9;
        scale = logical instanceof LogicalTypes.Decimal decimal ? decimal.getScale() : secondScale;
        List<String> given = switch (encoding) {
            case RECORD -> schema.getFields().stream().map(Schema.Field::name).toList();
            case ENUM -> schema.getEnumSymbols();
            default -> List.of();
        };
        encodedNames = given.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
        // The way back from UTF-8 replaces half a surrogate pair, which no view could spell.
        names = Arrays.stream(encodedNames).map(utf8 -> new String(utf8, UTF_8)).toList();
        List<String> spelt = kind == Kind.ENUM ? names : List.of();
        // The padding lets the last symbol be read as a whole word.
        symbols = (String.join("", spelt) + " ".repeat(Long.BYTES)).getBytes(UTF_8);
        symbolStarts = new int[spelt.size() + 1];
        for (int symbol = 0; symbol < spelt.size(); symbol++) {
            symbolStarts[symbol + 1] = symbolStarts[symbol] + encodedNames[symbol].length;
        }
        parts = new AvroType[partCount];
    }

    /** Whether this is a union of null and one scalar. It adds no level, and its own view size covers both. */
    boolean isOptionalScalar() {
        return kind == Kind.UNION
                && parts.length == 2
                && (parts[0].kind == Kind.NULL || parts[1].kind == Kind.NULL)
                && parts[0].height + parts[1].height == 0;
    }

    Declared declared() {
        return switch (kind) {
            case NULL -> new Declared.Scalar(ValueType.NULL, name);
            case BOOLEAN -> new Declared.Scalar(ValueType.TRUE, name);
            case NUMBER, FLOAT, DOUBLE, DECIMAL, BIG_DECIMAL -> new Declared.Scalar(ValueType.NUMBER, name);
            case STRING, UUID, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP -> new Declared.Scalar(ValueType.STRING, name);
            case BYTES -> new Declared.Binary();
            case ENUM -> new Declared.Symbols(names);
            case RECORD -> new Declared.Members(this::declaredFields);
            case ARRAY -> new Declared.Elements(parts[0]::declared);
            case MAP -> new Declared.AnyMembers(parts[0]::declared);
            case UNION ->
                new Declared.OneOf(Arrays.stream(parts).map(AvroType::declared).toList());
        };
    }

    private Map<String, Declared> declaredFields() {
        Map<String, Declared> fields = new LinkedHashMap<>();
        for (int field = 0; field < parts.length; field++) {
            fields.put(names.get(field), parts[field].declared());
        }
        return fields;
    }
}
