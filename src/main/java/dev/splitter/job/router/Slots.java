package dev.splitter.job.router;

import dev.splitter.job.wire.WireType;
import dev.splitter.routing.Router;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.util.OutputTag;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The side outputs, which are fixed at submission: one for each place in the branch list, unmatched, and errors. */
public final class Slots {
    public static final int COUNT = Router.ERRORS + 1;

    /** Each event's tag is compared with all twelve, and short ids of which no two are alike make that quick. */
    private static final List<OutputTag<ProducerRecord<byte[], byte[]>>> TAGS = IntStream.range(0, COUNT)
            .mapToObj(slot -> new OutputTag<>(String.valueOf(slot + 1), WireType.OUTPUT))
            .toList();

    private Slots() {}

    public static OutputTag<ProducerRecord<byte[], byte[]>> tag(int slot) {
        return TAGS.get(slot);
    }

    /** As the Flink web UI shows it. */
    public static String title(int slot) {
        return switch (slot) {
            case Router.UNMATCHED -> "Unmatched";
            case Router.ERRORS -> "Errors";
            default -> "Branch " + (slot + 1);
        };
    }
}
