package dev.splitter.format.avro;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.splitter.condition.RandomConditions;
import dev.splitter.routing.Router;
import dev.splitter.routing.ViewComparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random schemas and values, with Avro's own decoder as the judge. */
class AvroPropertyTest {
    private final Random random = new Random(13);
    private final RandomAvro avro = new RandomAvro(random);

    @Test
    void conditionsGiveOnTheBytesWhatTheyGiveOnAvrosView() {
        RandomConditions conditions = new RandomConditions(random);
        for (int round = 0; round < 300; round++) {
            String schema = avro.schema();
            AvroOracle oracle = new AvroOracle(schema);
            ViewComparison comparison = new ViewComparison(AvroFormat.parse(schema, List.of()), conditions);
            for (int count = 0; count < 8; count++) {
                byte[] bytes = avro.value(oracle.schema());
                assertThat(oracle.assertAgrees(bytes)).as(schema).isTrue();
                comparison.assertAlike(bytes, oracle.view(bytes).toString());
            }
        }
    }

    /** Random conditions seldom reach deep into a value, so these are made from one. */
    @Test
    void everyValueIsFoundAtItsPath() {
        for (int round = 0; round < 300; round++) {
            String schema = avro.schema();
            AvroOracle oracle = new AvroOracle(schema);
            byte[] bytes = avro.value(oracle.schema());
            String[] conditions = facts(oracle.view(bytes));
            ViewComparison comparison = new ViewComparison(AvroFormat.parse(schema, List.of()), conditions);

            assertThat(comparison.assertAlike(bytes, oracle.view(bytes).toString()))
                    .as("%s", List.of(conditions))
                    .isEqualTo((1 << conditions.length) - 1);
            for (int count = 0; count < 4; count++) {
                byte[] other = avro.value(oracle.schema());
                comparison.assertAlike(other, oracle.view(other).toString());
            }
        }
    }

    @Test
    void damagedBytesAreRefusedWhereAvroRefusesThem() {
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            AvroOracle oracle = new AvroOracle(avro.schema());
            for (int count = 0; count < 30; count++) {
                refused += oracle.assertAgrees(damaged(avro.value(oracle.schema()))) ? 0 : 1;
            }
        }
        assertThat(refused).as("both verdicts are common").isBetween(2_000, 7_000);
    }

    @Test
    void generatedCodeFindsAndRefusesWhatTheInterpreterDoes() {
        int refused = 0;
        for (int round = 0; round < 120; round++) {
            String schema = avro.schema();
            AvroOracle oracle = new AvroOracle(schema);
            byte[] first = avro.value(oracle.schema());
            ViewComparison comparison =
                    new ViewComparison(AvroFormat.parse(schema, List.of()), facts(oracle.view(first))).warmUp(first);

            comparison.assertAlike(first, oracle.view(first).toString());
            for (int count = 0; count < 10; count++) {
                byte[] bytes = avro.value(oracle.schema());
                comparison.assertAlike(bytes, oracle.view(bytes).toString());
                comparison.assertAsAtFirst(bytes);
                refused += comparison.assertAsAtFirst(damaged(bytes)).isEmpty() ? 0 : 1;
            }
        }
        assertThat(refused).as("both verdicts are common").isBetween(250, 950);
    }

    /** Up to ten conditions that hold. */
    private String[] facts(JsonNode view) {
        List<String> facts = new ArrayList<>();
        addFacts("value()", view, facts);
        Collections.shuffle(facts, random);
        return facts.stream().limit(Router.UNMATCHED).toArray(String[]::new);
    }

    private static void addFacts(String path, JsonNode value, List<String> facts) {
        if (value.isObject()) {
            facts.add("length(values(" + path + ")) == " + value.size());
            value.properties()
                    .forEach(member ->
                            addFacts(path + ".`" + member.getKey().replace("`", "``") + "`", member.getValue(), facts));
        } else if (value.isArray()) {
            facts.add("length(" + path + ") == " + value.size());
            for (int index = 0; index < value.size(); index++) {
                addFacts(path + "[" + index + "]", value.get(index), facts);
                if (value.get(index).isTextual()) {
                    facts.add(path + " contains " + literal(value.get(index)));
                }
            }
        } else if (value.isTextual()) {
            facts.add(path + " == " + literal(value));
        } else {
            facts.add(path + " == " + value);
        }
    }

    private static String literal(JsonNode text) {
        return text.asText().chars().mapToObj("\\u%04x"::formatted).collect(joining("", "'", "'"));
    }

    private byte[] damaged(byte[] bytes) {
        if (bytes.length == 0 || random.nextInt(5) == 0) {
            return Arrays.copyOf(bytes, random.nextInt(bytes.length + 2));
        }
        int at = random.nextInt(bytes.length);
        int run = random.nextInt(5) == 0 ? random.nextInt(12) : 1;
        Arrays.fill(bytes, at, Math.min(bytes.length, at + run), (byte) random.nextInt(-128, 128));
        return bytes;
    }
}
