package dev.splitter.bench.matching;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.splitter.bench.events.AvroEvents;
import dev.splitter.bench.events.EventShape;
import dev.splitter.bench.events.TenRules;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Avro topics of other shapes than the ten rules were written for. */
public enum AvroCase {
    /** The ten rules on small events of one version of a schema. */
    ONE_VERSION,
    /** The same, with twenty versions in random order. */
    TWENTY_VERSIONS,
    /** A test on each item in the basket of a large event. */
    ANY_ITEM,
    /** Change events with an old and a new row of nullable columns. */
    ROWS_OF_30,
    ROWS_OF_300,
    ROWS_OF_1000,
    /** Two keys in a map of twelve attributes. */
    ATTRIBUTES,
    /** A record that contains itself, with about 40 nodes. */
    TREE;

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<String> COLUMN_TYPES = List.of("string", "long", "string", "double", "int", "boolean");

    /** How many ids the registry has for the schema. */
    int versions() {
        return this == TWENTY_VERSIONS ? 20 : 1;
    }

    Schema schema() {
        String fields = switch (this) {
            case ONE_VERSION, TWENTY_VERSIONS, ANY_ITEM -> null;
            case ROWS_OF_30, ROWS_OF_300, ROWS_OF_1000 ->
                """
                    {'name':'before','type':['null',{'type':'record','name':'Row','fields':[%s]}]},
                    {'name':'after','type':['null','Row']}, {'name':'op','type':'string'}""".formatted(IntStream.range(0, columns())
                        .mapToObj(column -> "{'name':'c%d','type':['null','%s']}".formatted(column, typeOf(column)))
                        .collect(joining(",")));
            case ATTRIBUTES -> "{'name':'attributes','type':{'type':'map','values':'string'}}";
            case TREE -> "{'name':'name','type':'string'}, {'name':'children','type':{'type':'array','items':'Event'}}";
        };
        return fields == null
                ? AvroEvents.SCHEMA
                : new Schema.Parser()
                        .parse(("{'type':'record','name':'Event','fields':[" + fields + "]}").replace('\'', '"'));
    }

    List<String> conditions() {
        return switch (this) {
            case ONE_VERSION, TWENTY_VERSIONS ->
                TenRules.RULES.stream().map(TenRules.Rule::condition).toList();
            case ANY_ITEM -> List.of("any(items, price > 190 and in_stock == true)");
            case ROWS_OF_30, ROWS_OF_300, ROWS_OF_1000 ->
                List.of("op == 'd'", "after.c0 == 'value-7'", "after.c25 > 500", "before.c2 != after.c2");
            case ATTRIBUTES -> List.of("attributes.key3 == 'value-7'", "attributes.key9 starts_with 'value-1'");
            case TREE -> List.of("name == 'value-7'");
        };
    }

    List<JsonNode> events(int count, Random random) {
        return switch (this) {
            case ONE_VERSION, TWENTY_VERSIONS -> EventShape.SMALL.trees(count, 1);
            case ANY_ITEM -> EventShape.LARGE.trees(count, 1);
            case ROWS_OF_30, ROWS_OF_300, ROWS_OF_1000 ->
                Stream.generate(() -> change(random)).limit(count).toList();
            case ATTRIBUTES ->
                Stream.generate(() -> attributes(random)).limit(count).toList();
            case TREE -> Stream.generate(() -> tree(random, 3)).limit(count).toList();
        };
    }

    private int columns() {
        return this == ROWS_OF_30 ? 30 : this == ROWS_OF_300 ? 300 : 1_000;
    }

    private static String typeOf(int column) {
        return COLUMN_TYPES.get(column % COLUMN_TYPES.size());
    }

    private JsonNode change(Random random) {
        ObjectNode change = JSON.objectNode().put("op", random.nextBoolean() ? "u" : "c");
        if (change.get("op").asText().equals("u")) {
            change.set("before", row(random));
        }
        return change.set("after", row(random));
    }

    /** Every fourth column is null in half of the rows. */
    private JsonNode row(Random random) {
        ObjectNode row = JSON.objectNode();
        for (int column = 0; column < columns(); column++) {
            if (column % 4 != 3 || random.nextBoolean()) {
                row.set(
                        "c" + column,
                        typeOf(column).equals("string")
                                ? JSON.textNode(text(random))
                                : JSON.numberNode(random.nextInt(1_000)));
            }
        }
        return row;
    }

    private static JsonNode attributes(Random random) {
        ObjectNode attributes = JSON.objectNode();
        IntStream.range(0, 12).forEach(key -> attributes.put("key" + key, text(random)));
        return JSON.objectNode().set("attributes", attributes);
    }

    private static JsonNode tree(Random random, int levels) {
        ObjectNode node = JSON.objectNode().put("name", text(random));
        ArrayNode children = node.putArray("children");
        for (int left = levels == 0 ? 0 : random.nextInt(2, 5); left > 0; left--) {
            children.add(tree(random, levels - 1));
        }
        return node;
    }

    private static String text(Random random) {
        return "value-" + random.nextInt(200);
    }
}
