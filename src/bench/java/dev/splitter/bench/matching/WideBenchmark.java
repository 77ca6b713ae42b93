package dev.splitter.bench.matching;

import dev.splitter.condition.ConditionParser;
import dev.splitter.routing.ConditionMatcher;
import dev.splitter.routing.SampleEvent;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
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

/** Time for one event, scan included, for each operator and each unusual kind of event. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class WideBenchmark {
    private static final int EVENTS = 1_024;

    @Param
    public WideCase wide;

    private ConditionMatcher matcher;
    private SampleEvent[] events;
    private int position;

    @Setup
    public void checkThatSomeEventMatches() throws IOException {
        matcher = ConditionMatcher.compile(ConditionParser.parse(wide.condition));
        events = wide.events(EVENTS).stream().map(SampleEvent::of).toArray(SampleEvent[]::new);
        if (Arrays.stream(events).noneMatch(matcher::matches)) {
            throw new IllegalStateException("no event matches " + wide);
        }
    }

    @Benchmark
    public boolean match() {
        return matcher.matches(events[position++ & (EVENTS - 1)]);
    }
}
