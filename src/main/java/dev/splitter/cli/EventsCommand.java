package dev.splitter.cli;

import dev.splitter.analysis.EventFileReader;
import dev.splitter.analysis.FileEvent;
import dev.splitter.json.BadEventException;
import dev.splitter.json.Field;
import dev.splitter.json.JsonScanner;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.routing.Event;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that looks at sample events: those of a file, or the newest of a topic. */
abstract class EventsCommand extends Subcommand {
    static final String EVENTS_HELP = "JSON Lines, pretty-printed documents or one array; - is standard input.";

    private static final int BROKEN_EVENTS_NAMED = 20;

    interface EventHandler {
        /** Gives the reason if the event is broken. */
        @Nullable
        String handle(Event event);
    }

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

    /** For a consumer that does not say which events are broken. */
    static EventHandler checking(Consumer<Event> consumer) {
        JsonScanner scanner = new JsonScanner();
        Field nothingWanted = new Field();
        return event -> {
            consumer.accept(event);
            byte[] value = event.value();
            try {
                if (value != null) {
                    scanner.scan(value, nothingWanted);
                }
                return null;
            } catch (BadEventException broken) {
                return broken.reason();
            }
        };
    }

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
            cluster.sample(topics, newest).forEach(event -> handle(event, handler));
        }
        return finish("Topic " + String.join(", ", topics));
    }

    private long readFile(String file, String fileTopic, EventHandler handler) {
        fileName = InputFiles.displayName(file);
        long first = limit.ofFile();
        try (InputStream in = flushingBeforeReads(files().open(file))) {
            EventFileReader reader = new EventFileReader(in, fileTopic);
            FileEvent event;
            while (events < first && (event = reader.next()) != null) {
                handle(event, handler);
            }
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

    private void handle(Event event, EventHandler handler) {
        events++;
        String reason = handler.handle(event);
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
    private InputStream flushingBeforeReads(InputStream source) {
        return new FilterInputStream(source) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                out().flush();
                return super.read(target, offset, length);
            }
        };
    }
}
