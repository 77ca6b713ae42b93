package dev.splitter.format.avro;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.splitter.condition.RandomConditions;
import dev.splitter.routing.ViewComparison;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/** The first byte picks a schema, and the rest is the event. Runs only on request, since Jazzer slows every later test. */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
class AvroFuzzTest {
    private static final Random RANDOM = new Random(7);
    private static final RandomAvro AVRO = new RandomAvro(RANDOM);
    private static final List<Subject> SUBJECTS =
            Stream.generate(AVRO::schema).limit(64).map(Subject::of).toList();

    private record Subject(AvroOracle oracle, ViewComparison conditions) {
        static Subject of(String schema) {
            AvroOracle oracle = new AvroOracle(schema);
            ViewComparison conditions =
                    new ViewComparison(AvroFormat.parse(schema, List.of()), new RandomConditions(RANDOM));
            return new Subject(oracle, conditions.warmUp(AVRO.value(oracle.schema())));
        }
    }

    static Stream<byte[]> seeds() {
        return IntStream.range(0, SUBJECTS.size()).mapToObj(index -> {
            byte[] value = AVRO.value(SUBJECTS.get(index).oracle().schema());
            return ByteBuffer.allocate(1 + value.length)
                    .put((byte) index)
                    .put(value)
                    .array();
        });
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "90s")
    void agreesWithAvroOnAnyBytes(byte[] input) {
        if (input != null && input.length > 0) {
            Subject subject = SUBJECTS.get(Math.floorMod(input[0], SUBJECTS.size()));
            byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
            subject.conditions().assertAsAtFirst(bytes);
            if (subject.oracle().assertAgrees(bytes)) {
                subject.conditions()
                        .assertAlike(bytes, subject.oracle().view(bytes).toString());
            }
        }
    }
}
