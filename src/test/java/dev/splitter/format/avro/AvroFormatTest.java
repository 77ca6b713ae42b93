package dev.splitter.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.splitter.format.Declared;
import dev.splitter.format.EventViewer;
import dev.splitter.format.FieldTree;
import dev.splitter.format.FormatReader;
import dev.splitter.format.SampleEvent;
import dev.splitter.format.SchemaException;
import dev.splitter.routing.ViewComparison;
import dev.splitter.value.BadEventException;
import dev.splitter.value.Value;
import dev.splitter.value.ValueType;
import dev.splitter.value.WorkBudget;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroFormatTest {
    private static final String ORDER = """
            {'type':'record','name':'Order','fields':[
              {'name':'user','type':{'type':'record','name':'User','fields':[
                {'name':'tier','type':{'type':'enum','name':'Tier','symbols':['free','gold']}}]}},
              {'name':'items','type':{'type':'array','items':{'type':'record','name':'Item','fields':[
                {'name':'sku','type':['null','string']}]}}}]}""";
    private static final String LIST =
            "{'type':'record','name':'Node','fields':[{'name':'next','type':['null','Node']}]}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'float' | cdcccc3d | 0.1
            'double' | 000000000000f87f | "NaN"
            'string' | 0461ff | "a\uFFFD"
            'bytes' | 080a010203 | "CgECAw=="
            ['null','long'] | 02ffffffffffffffffff01 | -9223372036854775808
            {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | 04fb2e | -12.34
            {'type':'int','logicalType':'date'} | 01 | "1969-12-31"
            {'type':'int','logicalType':'time-millis'} | 00 | "00:00:00"
            {'type':'int','logicalType':'time-millis'} | 01 | -1
            {'type':'long','logicalType':'timestamp-nanos'} | 01 | "1969-12-31T23:59:59.999999999Z"
            {'type':'long','logicalType':'local-timestamp-micros'} | 02 | "1970-01-01T00:00:00.000001"
            {'type':'map','values':'int'} | 030c0261020262040202610600 | {"a":3,"b":2}
            {'type':'array','items':'null'} | 0600 | [null,null,null]
            """)
    void showsEachTypeInItsView(String schema, String hex, String view) {
        assertThat(view(format(schema), hex)).isEqualTo(view);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            04 | the field user.tier at byte 1 has the symbol index 2, where the schema's last is 1
            02 | the field items at byte 2 is cut short
            020206 | the field items[].sku at byte 3 has the branch index 3, where the schema's last is 1
            020202fe0161 | the field items[].sku at byte 4 has a length of 127, and the last byte is byte 6
            02feffffff0f00 | the field items at byte 2 has a count of 2147483647, too many for an event of this size
            020000 | the value at byte 1 ends after byte 2, but the event has 3 bytes
            00000000070200 | the value at byte 1 ends after byte 2, but the event has 7 bytes; if the event is framed for a schema registry, write `format: registry`
            """)
    void damageIsRefusedWithItsField(String hex, String reason) {
        assertThat(view(format(ORDER), hex)).isEqualTo("not Avro of this schema: " + reason);
    }

    @Test
    void aDamagedDecimalIsRefusedThoughItsKeyComesAgain() {
        AvroOracle oracle =
                new AvroOracle("{\"type\":\"map\",\"values\":{\"type\":\"bytes\",\"logicalType\":\"big-decimal\"}}");

        assertThat(oracle.assertAgrees(HexFormat.of().parseHex("04" + "02620602011f" + "02620602001f" + "00")))
                .isTrue();
        assertThat(oracle.assertAgrees(HexFormat.of().parseHex("04" + "02620682e727" + "02620602001f" + "00")))
                .isFalse();
    }

    @Test
    void addressesAreReadFromBytesAndFixed() {
        AvroFormat format = format("""
                {'type':'record','name':'Flow','fields':[{'name':'from','type':'bytes'},
                  {'name':'to','type':{'type':'fixed','name':'V6','size':16}}]}""");
        ViewComparison comparison = new ViewComparison(
                format, "ip(from) within \"10.0.0.0/8\"", "ip(to) == \"2001:db8::1\"", "ip(to) within \"10.0.0.0/8\"");

        assertThat(comparison.assertAlike(
                        HexFormat.of().parseHex("080a010203" + "20010db8000000000000000000000001"),
                        "{\"from\":\"CgECAw==\",\"to\":\"IAENuAAAAAAAAAAAAAAAAQ==\"}"))
                .isEqualTo(0b011);
    }

    @Test
    void nestingHasTheLimitOfJson() {
        assertThat(view(format(LIST), "02".repeat(999) + "00")).endsWith("null" + "}".repeat(1_000));
        assertThat(view(format(LIST), "02".repeat(1_000) + "00")).contains("nested more than 1,000 levels");
    }

    /** A map of unions takes the most calls for each level. */
    @Test
    void theDeepestEventFitsOnTheStack() {
        String maps = "{'type':'map','values':['null','int',".repeat(99) + "'R'" + "]}".repeat(99);
        AvroFormat format = format("{'type':'record','name':'R','fields':[{'name':'m','type':" + maps + "}]}");

        assertThat(view(format, "020004".repeat(989) + "020000" + "00".repeat(990)))
                .endsWith("}".repeat(1_000));
        assertThat(view(format, "020004".repeat(5_000))).contains("nested more than 1,000 levels");
    }

    @Test
    void itemsOfNoBytesAreBoundedByTheWholeEvent() {
        AvroFormat nulls = format("{'type':'array','items':{'type':'array','items':'null'}}");

        assertThat(view(nulls, "02d00f0000")).hasSize(5_003);
        assertThat(view(nulls, "04d00f00d00f0000")).contains("has a count of 1000, too many");
        assertThat(view(nulls, "02ffffffffffffffffff010000")).contains("too many");
    }

    @Test
    void aViewThatWouldExplodeIsRefusedBeforeItIsWalked() {
        assertThatThrownBy(() -> format(doubling(60))).hasMessageContaining("JSON view of more than 64 MiB");
        assertThat(view(format("{'type':'array','items':" + doubling(20) + "}"), "6400"))
                .isEqualTo("the event's JSON view would be larger than 64 MiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ` ` | the Avro schema is empty
            {'type':'record' | at line 1, column 17
            {'type':'array','items':'Absent'} | Absent
            'Absent' | Absent
            {'type':'record','name':'A'} | Record has no fields
            {'type':'record','name':'A','fields':[{'name':'a','type':'A'}]} | the Avro type A always contains itself
            {'type':'fixed','name':'A','size':2000,'logicalType':'decimal','precision':9} | more than 1,024 bytes
            """)
    void aBadSchemaIsRefusedWithItsReason(String schema, String reason) {
        assertThatThrownBy(() -> format(schema))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("Source")
                .hasMessageNotContaining("org.apache");
    }

    @Test
    void aSchemaPastALimitIsRefused() {
        assertThatThrownBy(() -> format("'int'" + " ".repeat(4_000_000)))
                .hasMessage("the Avro schema has more than 4,000,000 characters");
        assertThatThrownBy(() -> format("{'type':'array','items':".repeat(5_000) + "'int'" + "}".repeat(5_000)))
                .isInstanceOf(SchemaException.class)
                .hasMessageEndingWith("nesting depth (1001) exceeds the maximum allowed (1000)");
    }

    @Test
    void namesAndDefaultsThatOnlyJavaRefusesAreTaken() {
        String lax = """
                {'type':'record','name':'my-app.Row','fields':[
                  {'name':'first-name','type':'string','default':null},
                  {'name':'1st','type':{'type':'enum','name':'E','symbols':['a b']},'default':7}]}""";

        assertThat(view(format(lax), "0000")).isEqualTo("{\"first-name\":\"\",\"1st\":\"a b\"}");
        assertThat(view(format("['null'," + lax + "]"), "00")).isEqualTo("null");
    }

    @Test
    void referencesMayComeInAnyOrderAndTwice() {
        String tier = "{\"type\":\"enum\",\"name\":\"shop.Tier\",\"symbols\":[\"free\",\"gold\"]}";
        String user = "{\"type\":\"record\",\"name\":\"shop.User\",\"fields\":[{\"name\":\"tier\",\"type\":\"Tier\"}]}";
        List<String> references = List.of(user, tier, tier);

        assertThat(view(AvroFormat.parse("[\"null\",\"shop.User\"]", references), "0202"))
                .isEqualTo("{\"tier\":\"gold\"}");
        assertThat(view(AvroFormat.parse("\"shop.User\"", references), "00")).isEqualTo("{\"tier\":\"free\"}");
    }

    @Test
    void anEventMayStartAfterItsFraming() {
        SampleEvent event = SampleEvent.of(HexFormat.of().parseHex("00000000070200"));
        FormatReader reader = format(ORDER).newReader(new WorkBudget());
        FieldTree tree = reader.newTree();
        Value tier = new Value();

        tree.load(event.value(), 5, event);
        tree.root().child("user").child("tier");
        tree.load(event.value(), 5, event);
        tree.root().child("user").child("tier").read(tier);

        assertThat(tier.text()).isEqualTo("gold");
        assertThat(reader.jsonView(event.value(), 5, event))
                .asString(UTF_8)
                .isEqualTo("{\"user\":{\"tier\":\"gold\"},\"items\":[]}");
    }

    @Test
    void declaresItsFieldsAndSymbols() {
        Map<String, Declared> order = members(format(ORDER).declared().get(0));

        assertThat(order.keySet()).containsExactly("user", "items");
        assertThat(members(order.get("user"))).containsEntry("tier", new Declared.Symbols(List.of("free", "gold")));
        assertThat(members(((Declared.Elements) order.get("items")).element().get()))
                .containsEntry(
                        "sku",
                        new Declared.OneOf(List.of(
                                new Declared.Scalar(ValueType.NULL, "null"),
                                new Declared.Scalar(ValueType.STRING, "string"))));
    }

    private static Map<String, Declared> members(Declared record) {
        return ((Declared.Members) record).members().get();
    }

    /** A record of no bytes, with 2 to the power of {@code levels} empty records inside. */
    private static String doubling(int levels) {
        String fields = levels == 0
                ? ""
                : "{'name':'a','type':%s},{'name':'b','type':'R%d'}".formatted(doubling(levels - 1), levels - 1);
        return "{'type':'record','name':'R%d','fields':[%s]}".formatted(levels, fields);
    }

    private static AvroFormat format(String schema) {
        return AvroFormat.parse(schema.replace('\'', '"'), List.of());
    }

    /** The view, or the reason that there is none. */
    private static String view(AvroFormat format, String hex) {
        EventViewer viewer = new EventViewer(format);
        SampleEvent event = SampleEvent.of(HexFormat.of().parseHex(hex));
        BadEventException fault = viewer.fault(event);
        return fault == null ? new String(viewer.json(event), UTF_8) : fault.reason();
    }
}
