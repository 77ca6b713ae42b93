package dev.splitter.cli;

import dev.splitter.analysis.EventFileReader;
import dev.splitter.analysis.FileEvent;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.routing.Event;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that looks at sample events: those of a file, or the newest of a topic. */
abstract class EventsCommand extends Subcommand {
    static final String EVENTS_HELP = "JSON Lines, pretty-printed documents or one array; - is standard input.";

    private static final int BROKEN_EVENTS_NAMED = 20;

    @Option(names = "--topic", paramLabel = "TOPIC", description = "Take the events from Kafka, in place of EVENTS.")
    private @Nullable String topic;

    @Mixin
    private SampleLimit limit;

    @Mixin
    KafkaOptions kafka;

    @Mixin
    FormatOption format;

    private String fileName = "";
    private long events;
    private long broken;

    final boolean namesEvents(@Nullable String file) {
        return file != null || topic != null;
    }

    /**
     * Hands over the events that the command line names, or else those of standard input, and gives their number.
     *
     * @param fileTopic the topic that a file's events count as coming from
     */
    final long read(@Nullable String file, String fileTopic, EventHandler handler) {
        if (topic == null) {
            return readFile(file == null ? InputFiles.STANDARD_INPUT : file, fileTopic, handler);
        }
        if (file != null) {
            throw CommandFailure.usage("give EVENTS or --topic, not both");
        }
        return readTopics(List.of(topic), handler);
    }

    final long readTopics(List<String> topics, EventHandler handler) {
        int newest = limit.ofTopic();
        try (KafkaCluster cluster = kafka.connect()) {
            ToIntFunction<Event> routing = handler.routing().get();
            cluster.sample(topics, newest).forEach(event -> report(handler, event, routing.applyAsInt(event)));
        }
        return finish("Topic " + String.join(", ", topics));
    }

    private long readFile(String file, String fileTopic, EventHandler handler) {
        fileName = InputFiles.displayName(file);
        long first = limit.ofFile();
        try (RoutingPool pool = new RoutingPool(handler.routing(), (event, routed) -> report(handler, event, routed));
                InputStream in = files().open(file)) {
            boolean mayWait = file.equals(InputFiles.STANDARD_INPUT) || !Files.isRegularFile(Path.of(file));
            EventFileReader reader = new EventFileReader(mayWait ? answeringBeforeReads(in, pool) : in, fileTopic);
            FileEvent event;
            for (long count = 0; count < first && (event = reader.next()) != null; count++) {
                pool.add(event);
            }
            pool.drain();
        } catch (IOException e) {
            throw CommandFailure.unreadable(fileName, e);
        }
        return finish(fileName);
    }

    /** Where an event of the last {@link #read} is to be found. */
    final String place(Event event) {
        return event instanceof KafkaEvent consumed
                ? consumed.topic() + " partition " + consumed.partition() + " offset " + consumed.offset()
                : fileName + ":" + ((FileEvent) event).line();
    }

    private void report(EventHandler handler, Event event, int routed) {
        events++;
        String reason = handler.report().add(event, routed);
        if (reason != null && ++broken <= BROKEN_EVENTS_NAMED) {
            streams().note(place(event) + ": " + reason);
        }
    }

    private long finish(String source) {
        if (events == 0) {
            streams().note(source + " has no events.");
        } else if (broken > BROKEN_EVENTS_NAMED) {
            streams().note("... and " + Words.count(broken - BROKEN_EVENTS_NAMED, "more broken event") + ".");
        }
        return events;
    }

    /** A pipe may keep its next event for a long time, and the answers so far should not wait for it. */
    private InputStream answeringBeforeReads(InputStream source, RoutingPool pool) {
        return new FilterInputStream(source) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                pool.drain();
                out().flush();
                return super.read(target, offset, length);
            }
        };
    }
}
