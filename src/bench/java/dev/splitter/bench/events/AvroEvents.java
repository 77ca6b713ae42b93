package dev.splitter.bench.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.splitter.rules.Strategy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** The events of {@link EventShape} in Avro. */
public final class AvroEvents {
    public static final Schema SCHEMA = new Schema.Parser().parse("""
            {"type": "record", "name": "ShopEvent", "fields": [
              {"name": "id", "type": "string"},
              {"name": "event", "type": "string"},
              {"name": "sent_at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
              {"name": "session", "type": "string"},
              {"name": "user", "type": {"type": "record", "name": "User", "fields": [
                {"name": "id", "type": "long"},
                {"name": "tier", "type": {"type": "enum", "name": "Tier", "symbols": ["free", "plus", "gold"]}},
                {"name": "country", "type": "string"}]}},
              {"name": "items", "type": {"type": "array", "items": {"type": "record", "name": "Item", "fields": [
                {"name": "sku", "type": "string"},
                {"name": "name", "type": "string"},
                {"name": "price", "type": "double"},
                {"name": "quantity", "type": "int"},
                {"name": "in_stock", "type": "boolean"},
                {"name": "image", "type": "string"},
                {"name": "seller", "type": {"type": "record", "name": "Seller", "fields": [
                  {"name": "id", "type": "long"}]}}]}}},
              {"name": "comment", "type": ["null", "string"]},
              {"name": "page", "type": {"type": "record", "name": "Page", "fields": [
                {"name": "path", "type": "string"},
                {"name": "title", "type": "string"},
                {"name": "referrer", "type": "string"},
                {"name": "load_ms", "type": "int"}]}},
              {"name": "device", "type": {"type": "record", "name": "Device", "fields": [
                {"name": "os", "type": "string"},
                {"name": "agent", "type": "string"},
                {"name": "bot", "type": "boolean"}]}},
              {"name": "channel", "type": "string"},
              {"name": "tags", "type": {"type": "array", "items": "string"}},
              {"name": "amount", "type": ["null", "double"]},
              {"name": "currency", "type": ["null", "string"]}]}""");

    private static final ObjectMapper JSON = new ObjectMapper();

    private AvroEvents() {}

    /** {@link TenRules} for these events. */
    public static String yaml(String name, String source, Strategy strategy) {
        return "format:\n  avro: '" + SCHEMA + "'\n" + TenRules.yaml(name, source, strategy);
    }

    public static byte[] encode(byte[] json) {
        try {
            return encode(SCHEMA, JSON.readTree(json));
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
    }

    /** Every union is null or else its second branch. */
    public static byte[] encode(Schema schema, JsonNode value) {
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        try {
            write(schema, value, EncoderFactory.get().directBinaryEncoder(avro, null));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return avro.toByteArray();
    }

    private static void write(Schema type, JsonNode value, Encoder out) throws IOException {
        switch (type.getType()) {
            case RECORD -> {
                for (Schema.Field field : type.getFields()) {
                    write(field.schema(), value.path(field.name()), out);
                }
            }
            case ARRAY -> {
                out.writeArrayStart();
                out.setItemCount(value.size());
                for (JsonNode element : value) {
                    out.startItem();
                    write(type.getElementType(), element, out);
                }
                out.writeArrayEnd();
            }
            case MAP -> {
                out.writeMapStart();
                out.setItemCount(value.size());
                for (Map.Entry<String, JsonNode> entry : value.properties()) {
                    out.startItem();
                    out.writeString(entry.getKey());
                    write(type.getValueType(), entry.getValue(), out);
                }
                out.writeMapEnd();
            }
            case UNION -> {
                int branch = value.isMissingNode() ? 0 : 1;
                out.writeIndex(branch);
                write(type.getTypes().get(branch), value, out);
            }
            case INT, LONG ->
                out.writeLong(value.isTextual() ? Instant.parse(value.asText()).toEpochMilli() : value.asLong());
            case ENUM -> out.writeEnum(type.getEnumOrdinal(value.asText()));
            case DOUBLE -> out.writeDouble(value.asDouble());
            case BOOLEAN -> out.writeBoolean(value.asBoolean());
            case STRING -> out.writeString(value.asText());
            default -> out.writeNull();
        }
    }
}
