package dev.splitter.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import dev.splitter.condition.Condition.Relation;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.format.SampleEvent;
import dev.splitter.format.avro.AvroFormat;
import dev.splitter.format.protobuf.ProtobufSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;

/** The shortcuts at their edges. The general tests on the JSON view are the judge. */
class PlainTestsTest {
    private static final List<String> LITERALS = List.of(
            "0",
            "-0.0",
            "0.1",
            "0.10000000000000001",
            "0.3",
            "0.30000000000000004",
            "1",
            "1.0000000000000000001",
            "-1",
            "2e23",
            "1e23",
            "9007199254740992",
            "9007199254740993",
            "999999999999999",
            "1e15",
            "1e18",
            "9223372036854775807",
            "-9223372036854775808",
            "1e-400",
            "4.9e-324",
            "5e-324",
            "1e308",
            "1e400",
            "-1e400");
    private static final AvroFormat DOUBLES = AvroFormat.parse("\"double\"", List.of());
    private static final AvroFormat LONGS = AvroFormat.parse("\"long\"", List.of());

    @Test
    void aDoubleComparesAsItsShortestDecimal() throws IOException {
        for (String literal : LITERALS) {
            double near = Double.parseDouble(literal);
            for (double number : new double[] {near, Math.nextUp(near), Math.nextDown(near), -near, Double.NaN}) {
                assertComparesAsItsView(DOUBLES, avro(out -> out.writeDouble(number)), "value()", literal);
                assertComparesAsItsView(protobuf("double"), protobuf(out -> out.writeDouble(1, number)), "n", literal);
            }
        }
    }

    @Test
    void anIntegerComparesExactly() throws IOException {
        for (String literal : LITERALS) {
            long near = new BigDecimal(literal).longValue();
            for (long number : new long[] {near - 1, near, near + 1}) {
                assertComparesAsItsView(LONGS, avro(out -> out.writeLong(number)), "value()", literal);
                for (String type : List.of("int32", "int64")) {
                    assertComparesAsItsView(protobuf(type), protobuf(out -> out.writeInt64(1, number)), "n", literal);
                }
            }
        }
    }

    @Test
    void textThatIsNotUtf8IsTestedAsItsView() throws IOException {
        Random random = new Random(11);
        AvroFormat strings = AvroFormat.parse("\"string\"", List.of());
        List<String> pieces = List.of(
                "61",
                "6162636465666768",
                "c3a9",
                "c3",
                "a9",
                "e282ac",
                "e282",
                "eda080",
                "f09f9880",
                "f09f",
                "efbfbd",
                "ff");
        for (int round = 0; round < 1_000; round++) {
            byte[] raw = HexFormat.of()
                    .parseHex(random.ints(random.nextInt(5), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(joining()));
            String text = new String(raw, UTF_8);
            int cut = random.nextInt(text.length() + 1);
            String head = quote(text.substring(0, cut));
            String tail = quote(text.substring(cut));
            ViewComparison comparison = new ViewComparison(
                    strings,
                    "value() == " + quote(text),
                    "value() != " + head,
                    "value() starts_with " + head,
                    "value() ends_with " + tail,
                    "value() ends_with " + head,
                    "value() in ['a', " + head + "]",
                    "value() starts_with '\\ud800'");

            assertThat(comparison.assertAlike(avro(out -> out.writeBytes(raw)), quote(text)) & 0b100_0001)
                    .isEqualTo(1);
        }
    }

    @Test
    void anElementIsFoundInAnyBlockOfItsArray() {
        ViewComparison comparison = new ViewComparison(
                AvroFormat.parse("{\"type\":\"array\",\"items\":\"string\"}", List.of()),
                "value() contains 'ab'",
                "value() contains 'c'",
                "value() contains ''",
                "value() contains 'a'",
                "value() contains '\\ufffd'");

        assertThat(comparison.assertAlike(
                        HexFormat.of().parseHex("02046162" + "030802ff0263" + "00"), "[\"ab\",\"\\ufffd\",\"c\"]"))
                .isEqualTo(0b10011);
        assertThat(comparison.assertAlike(HexFormat.of().parseHex("020000"), "[\"\"]"))
                .isEqualTo(0b00100);
    }

    private static void assertComparesAsItsView(EventFormat format, byte[] bytes, String path, String literal) {
        String[] conditions = Stream.of(Relation.values())
                .map(relation -> path + " " + relation.symbol() + " " + literal)
                .toArray(String[]::new);
        new ViewComparison(format, conditions)
                .assertAlike(bytes, new String(new EventViewer(format).json(SampleEvent.of(bytes)), UTF_8));
    }

    /** With escapes throughout, which JSON's plain text never has. */
    private static String quote(String text) {
        return text.chars().mapToObj("\\u%04x"::formatted).collect(joining("", "\"", "\""));
    }

    private interface Writer<T> {
        void write(T out) throws IOException;
    }

    private static byte[] avro(Writer<Encoder> writer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writer.write(EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    private static EventFormat protobuf(String type) {
        return ProtobufSchema.parse("syntax = 'proto3'; message M { " + type + " n = 1; }", Map.of())
                .message("M");
    }

    private static byte[] protobuf(Writer<CodedOutputStream> writer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        writer.write(out);
        out.flush();
        return bytes.toByteArray();
    }
}
