package dev.splitter.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.splitter.format.Event;
import dev.splitter.format.EventViewer;
import dev.splitter.format.SampleEvent;
import dev.splitter.format.json.StrictJackson;
import dev.splitter.value.BadEventException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** The JSON view by way of Avro's own decoder and the JDK. */
public final class AvroOracle {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<String> LIMITS = List.of("too many for an event", "is a decimal of more", "1,000 levels");

    private final GenericData data = new GenericData().setFastReaderEnabled(true);
    private final Schema schema;
    private final GenericDatumReader<Object> reader;
    private final GenericDatumReader<Object> converting;
    private final EventViewer viewer;

    public AvroOracle(String text) {
        schema = RandomAvro.parse(text);
        viewer = new EventViewer(AvroFormat.parse(text, List.of()));
        reader = new GenericDatumReader<>(schema, schema, data);
        GenericData decimals = new GenericData().setFastReaderEnabled(true);
        decimals.addLogicalTypeConversion(new Conversions.DecimalConversion());
        decimals.addLogicalTypeConversion(new Conversions.BigDecimalConversion());
        converting = new GenericDatumReader<>(schema, schema, decimals);
    }

    public Schema schema() {
        return schema;
    }

    /** Null where Avro refuses the bytes, or leaves some over. */
    private @Nullable JsonNode decode(byte[] bytes) {
        try {
            BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(bytes, null);
            JsonNode view = view(schema, reader.read(null, decoder));
            return decoder.isEnd() ? view : null;
        } catch (IOException | RuntimeException refused) {
            return null;
        }
    }

    /** The view of valid bytes. Avro's maps forget their order, which {@code values} shows, so that alone is Splitter's. */
    public JsonNode view(byte[] bytes) {
        return inOrder(requireNonNull(decode(bytes)), StrictJackson.read(viewer.json(SampleEvent.of(bytes))));
    }

    private static JsonNode inOrder(JsonNode node, JsonNode model) {
        if (node instanceof ObjectNode object) {
            model.properties()
                    .forEach(member ->
                            object.set(member.getKey(), inOrder(object.remove(member.getKey()), member.getValue())));
        }
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            inOrder(node.get(index), model.get(index));
        }
        return node;
    }

    /** Splitter gives the same verdict and view, short of its limits. Says whether the bytes are valid. */
    public boolean assertAgrees(byte[] bytes) {
        Event event = SampleEvent.of(bytes);
        BadEventException fault = viewer.fault(event);
        if (fault == null) {
            JsonNode expected = decode(bytes);
            JsonNode actual = StrictJackson.read(viewer.json(event));
            assertThat(expected).as("what Avro reads of %s", actual).isNotNull();
            assertThat(actual).isNotNull();
            assertThat(actual.equals(AvroOracle::compare, expected))
                    .as("%s is %s", actual, expected)
                    .isTrue();
        } else if (LIMITS.stream().noneMatch(fault.reason()::contains) && convertsEveryDecimal(bytes)) {
            assertThat(decode(bytes)).as(fault.reason()).isNull();
        }
        return fault == null;
    }

    /** A view lacks the values that a map's repeated key has replaced. Avro converts those too, as it reads. */
    private boolean convertsEveryDecimal(byte[] bytes) {
        try {
            converting.read(null, DecoderFactory.get().binaryDecoder(bytes, null));
            return true;
        } catch (IOException | RuntimeException refused) {
            return false;
        }
    }

    private static int compare(JsonNode left, JsonNode right) {
        if (left.isNumber() && right.isNumber()) {
            return left.decimalValue().compareTo(right.decimalValue());
        }
        return left.equals(right) ? 0 : 1;
    }

    private JsonNode view(Schema type, @Nullable Object datum) {
        if (datum == null) {
            return JSON.nullNode();
        }
        LogicalType logical = type.getLogicalType();
        if (logical != null && !logical.getName().equals("duration") && type.getType() != Schema.Type.STRING) {
            return logical(type, logical, datum);
        }
        return switch (type.getType()) {
            case UNION -> view(type.getTypes().get(data.resolveUnion(type, datum)), datum);
            case RECORD -> {
                ObjectNode object = JSON.objectNode();
                type.getFields()
                        .forEach(field -> object.set(
                                field.name(), view(field.schema(), ((GenericRecord) datum).get(field.pos()))));
                yield object;
            }
            case MAP -> {
                ObjectNode object = JSON.objectNode();
                ((Map<?, ?>) datum)
                        .forEach((key, value) -> object.set(key.toString(), view(type.getValueType(), value)));
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = JSON.arrayNode();
                ((List<?>) datum).forEach(element -> array.add(view(type.getElementType(), element)));
                yield array;
            }
            case BOOLEAN -> JSON.booleanNode((Boolean) datum);
            case INT, LONG -> JSON.numberNode(((Number) datum).longValue());
            case FLOAT -> real(NumberOutput.toString((Float) datum, true));
            case DOUBLE -> real(NumberOutput.toString((Double) datum, true));
            case BYTES ->
                JSON.textNode(UTF_8.decode(Base64.getEncoder().encode((ByteBuffer) datum))
                        .toString());
            case FIXED -> JSON.textNode(Base64.getEncoder().encodeToString(((GenericFixed) datum).bytes()));
            default -> JSON.textNode(datum.toString());
        };
    }

    private static JsonNode real(String text) {
        return text.equals("NaN") || text.endsWith("Infinity") ? JSON.textNode(text) : exact(new BigDecimal(text));
    }

    private static JsonNode exact(BigDecimal number) {
        return DecimalNode.valueOf(number);
    }

    private static JsonNode logical(Schema type, LogicalType logical, Object datum) {
        return switch (logical.getName()) {
            case "decimal" ->
                exact(
                        datum instanceof GenericFixed fixed
                                ? new Conversions.DecimalConversion().fromFixed(fixed, type, logical)
                                : new Conversions.DecimalConversion().fromBytes((ByteBuffer) datum, type, logical));
            case "big-decimal" ->
                exact(new Conversions.BigDecimalConversion().fromBytes((ByteBuffer) datum, type, logical));
            case "uuid" ->
                JSON.textNode(new Conversions.UUIDConversion()
                        .fromFixed((GenericFixed) datum, type, logical)
                        .toString());
            case "date" -> JSON.textNode(LocalDate.ofEpochDay((Integer) datum).toString());
            default -> time(logical.getName(), ((Number) datum).longValue());
        };
    }

    private static JsonNode time(String name, long ticks) {
        ChronoUnit unit =
                ChronoUnit.valueOf(name.substring(name.lastIndexOf('-') + 1).toUpperCase(Locale.ROOT));
        String instant = Instant.EPOCH.plus(Duration.of(ticks, unit)).toString();
        if (name.startsWith("time-")) {
            return instant.startsWith("1970-01-01T")
                    ? JSON.textNode(instant.replaceAll(".*T|Z", ""))
                    : JSON.numberNode(ticks);
        }
        return JSON.textNode(name.startsWith("local") ? instant.replace("Z", "") : instant);
    }
}
