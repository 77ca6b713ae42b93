package dev.splitter.bench.matching;

import com.fasterxml.jackson.databind.JsonNode;
import dev.splitter.bench.events.AvroEvents;
import dev.splitter.format.SampleEvent;
import dev.splitter.format.registry.RegistrySettings;
import dev.splitter.format.registry.SchemaRegistry;
import dev.splitter.format.registry.ScriptedRegistry;
import dev.splitter.routing.Router;
import dev.splitter.routing.RuleFormats;
import dev.splitter.routing.RuleValidator;
import dev.splitter.rules.RuleSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Time for one event of an {@link AvroCase}, framed for a registry. The peer only decodes, and evaluates no rule. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(2)
public class AvroCasesBenchmark {
    /** Too many for the processor to learn their branches. */
    private static final int EVENTS = 8_192;

    private static final int FRAME = 5;

    @Param
    public AvroCase topic;

    private final SampleEvent[] events = new SampleEvent[EVENTS];
    private final List<GenericDatumReader<Object>> readers = new ArrayList<>();
    private Router router;
    private BinaryDecoder decoder;
    private Object[] reused;
    private int position;

    @Setup
    public void meetEverySchema() {
        Schema schema = topic.schema();
        Random random = new Random(1);
        RuleSet rules = rules(topic.conditions());
        try (ScriptedRegistry server = new ScriptedRegistry()) {
            for (int id = 1; id <= topic.versions(); id++) {
                server.schema(id, "AVRO", schema.toString());
                readers.add(new GenericDatumReader<>(schema, schema, new GenericData().setFastReaderEnabled(true)));
            }
            reused = new Object[readers.size()];
            router =
                    Router.compile(rules, RuleFormats.of(rules, new SchemaRegistry(RegistrySettings.of(server.url()))));
            int index = 0;
            for (JsonNode view : topic.events(EVENTS, random)) {
                byte[] avro = AvroEvents.encode(schema, view);
                SampleEvent event = SampleEvent.of(ByteBuffer.allocate(FRAME + avro.length)
                        .put((byte) 0)
                        .putInt(1 + random.nextInt(topic.versions()))
                        .put(avro)
                        .array());
                if (Router.includes(router.route(event), Router.ERRORS)) {
                    throw new IllegalStateException(router.errorReason());
                }
                events[index++] = event;
            }
        }
    }

    @Benchmark
    public int splitter() {
        return router.route(next());
    }

    @Benchmark
    public Object genericDatumReader() throws IOException {
        byte[] framed = next().value();
        int version = framed[FRAME - 1] - 1;
        decoder = DecoderFactory.get().binaryDecoder(framed, FRAME, framed.length - FRAME, decoder);
        reused[version] = readers.get(version).read(reused[version], decoder);
        return reused[version];
    }

    private static RuleSet rules(List<String> conditions) {
        StringBuilder yaml =
                new StringBuilder("name: bench\nsource: events\nformat: registry\nstrategy: broadcast\nbranches:\n");
        for (int index = 0; index < conditions.size(); index++) {
            yaml.append("  - name: b%d\n    when: %s\n".formatted(index, conditions.get(index)));
        }
        return RuleValidator.validate("bench.yaml", yaml.toString()).rules();
    }

    private SampleEvent next() {
        return events[position++ & (EVENTS - 1)];
    }
}
