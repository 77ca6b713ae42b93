package dev.splitter.format.avro;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.routing.ViewComparison;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What random schemas do not reach: the limits of a generated class, and those of an event. */
class PlanCompilerTest {
    @ParameterizedTest
    @ValueSource(ints = {41, 600, 2_500})
    void aWideRecordIsReadToItsLastField(int width) {
        String fields = join(
                width,
                index -> "{'name':'f%d','type':%s}".formatted(index, index % 3 == 0 ? "['null','int']" : "'int'"));
        String hex = IntStream.range(0, width - 1)
                        .mapToObj(index -> index % 3 == 0 ? "00" : "02")
                        .collect(joining())
                + ((width - 1) % 3 == 0 ? "02" : "");
        String view = join(width - 1, index -> "\"f" + index + "\":" + (index % 3 == 0 ? "null" : "1"));
        ViewComparison comparison = warm(
                "{'type':'record','name':'R','fields':[" + fields + "]}",
                hex + "00",
                join(width - 1, index -> "exists(f" + index + ")").replace(",", " and "),
                "f" + (width - 1) + " == 7");

        assertThat(comparison.assertAlike(bytes(hex + "0e"), "{" + view + ",\"f" + (width - 1) + "\":7}"))
                .isEqualTo(0b11);
        assertThat(comparison.assertAsAtFirst(bytes(hex))).contains("the field f" + (width - 1));
    }

    @Test
    void aRunOfColumnsIsRefusedAsEachOfThemWouldBe() {
        Random random = new Random(17);
        RandomAvro avro = new RandomAvro(random);
        List<String> types = List.of(
                "'string'",
                "'bytes'",
                "'int'",
                "'long'",
                "'boolean'",
                "'float'",
                "'double'",
                "{'type':'bytes','logicalType':'decimal','precision':30}",
                "{'type':'enum','name':'E#','symbols':['a','b']}",
                "{'type':'fixed','name':'F#','size':0}");
        List<String> wrappers = List.of("%s", "['null',%s]", "[%s,'null']");
        int refused = 0;
        for (int round = 0; round < 20; round++) {
            String columns = join(
                    20,
                    index -> "{'name':'f%d','type':%s}"
                            .formatted(
                                    index,
                                    wrappers.get(random.nextInt(3))
                                            .formatted(types.get(random.nextInt(types.size()))
                                                    .replace("#", "" + index))));
            String schema = ("{'type':'record','name':'R','fields':[" + columns + ",{'name':'n','type':'int'}]}")
                    .replace('\'', '"');
            AvroOracle oracle = new AvroOracle(schema);
            ViewComparison comparison =
                    warm(schema, HexFormat.of().formatHex(avro.value(oracle.schema())), "n > 0", "n < 0");
            for (int count = 0; count < 100; count++) {
                byte[] bytes = avro.value(oracle.schema());
                comparison.assertAlike(bytes, oracle.view(bytes).toString());
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
                refused += comparison.assertAsAtFirst(bytes).isEmpty() ? 0 : 1;
                comparison.assertAsAtFirst(Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            }
        }
        assertThat(refused).as("both verdicts are common").isBetween(200, 1_800);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 50, 60})
    void aUnionOfRecordsIsReadToItsLastBranch(int branches) {
        String union = join(
                branches,
                index -> "{'type':'record','name':'R%d','fields':[{'name':'n%d','type':'int'}]}"
                        .formatted(index, index));
        String last = "n" + (branches - 1);
        ViewComparison comparison = warm("[" + union + "]", "0000", last + " == 7");

        assertThat(comparison.assertAlike(bytes("%02x0e".formatted(2 * (branches - 1))), "{\"" + last + "\":7}"))
                .isEqualTo(1);
        assertThat(comparison.assertAsAtFirst(bytes("%02x0e".formatted(2 * branches))))
                .contains("branch index " + branches);
    }

    /** Each branch takes two constants. */
    @ParameterizedTest
    @ValueSource(ints = {26, 38})
    void manyUnionsOfManyTypesAreRead(int unions) {
        String fields = join(
                unions,
                field -> "{'name':'f%d','type':[%s]}"
                        .formatted(
                                field,
                                join(
                                        50,
                                        branch -> "{'type':'enum','name':'E%d_%d','symbols':['s%d']}"
                                                .formatted(field, branch, branch))));
        ViewComparison comparison =
                warm("{'type':'record','name':'R','fields':[" + fields + "]}", "0000".repeat(unions), "f25 == 's49'");

        assertThat(comparison.assertAlike(
                        bytes("6200".repeat(unions)), "{" + join(unions, field -> "\"f" + field + "\":\"s49\"") + "}"))
                .isEqualTo(1);
    }

    @Test
    void nestingKeepsItsLimit() {
        ViewComparison comparison = warm(
                "{'type':'record','name':'Node','fields':[{'name':'next','type':['null','Node']}]}",
                "0200",
                "exists(next.next)");

        assertThat(comparison.assertAsAtFirst(bytes("02".repeat(999) + "00"))).isEmpty();
        assertThat(comparison.assertAsAtFirst(bytes("02".repeat(1_000) + "00")))
                .contains("nested more than 1,000 levels");
    }

    @Test
    void nestingThroughArraysAndMapsKeepsItsLimit() {
        ViewComparison comparison = warm(
                "{'type':'record','name':'R','fields':[{'name':'m','type':{'type':'map','values':{'type':'array','items':'R'}}}]}",
                "00",
                "exists(m.a)");

        for (String entry : List.of("02026102", "02026202")) {
            assertThat(comparison.assertAsAtFirst(bytes(entry.repeat(332) + "00".repeat(665))))
                    .isEmpty();
            assertThat(comparison.assertAsAtFirst(bytes(entry.repeat(333) + "00".repeat(667))))
                    .contains("nested more than 1,000 levels");
        }
    }

    @Test
    void countsAndViewsKeepTheirLimits() {
        String item = "{'type':'record','name':'R','fields':[{'name':'" + "n".repeat(100_000) + "','type':'null'}]}";
        ViewComparison comparison = warm("{'type':'array','items':" + item + "}", "00", "true");

        assertThat(comparison.assertAsAtFirst(bytes("b00900"))).isEmpty();
        assertThat(comparison.assertAsAtFirst(bytes("d00f00"))).contains("larger than 64 MiB");
        assertThat(comparison.assertAsAtFirst(bytes("feffffff0f00"))).contains("too many");
    }

    private static ViewComparison warm(String schema, String hex, String... conditions) {
        return new ViewComparison(AvroFormat.parse(schema.replace('\'', '"'), List.of()), conditions)
                .warmUp(bytes(hex));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex);
    }

    private static String join(int count, IntFunction<String> member) {
        return IntStream.range(0, count).mapToObj(member).collect(joining(","));
    }
}
