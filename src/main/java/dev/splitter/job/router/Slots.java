package dev.splitter.job.router;

import dev.splitter.job.sink.Outputs;
import dev.splitter.routing.Router;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.OutputTag;

/** The side outputs, which are fixed at submission: one for each place in the branch list, unmatched, and errors. */
public final class Slots {
    public static final int COUNT = Router.ERRORS + 1;

    private static final List<OutputTag<Outputs>> TAGS = IntStream.range(0, COUNT)
            .mapToObj(slot -> new OutputTag<>(title(slot), Types.VALUE(Outputs.class)))
            .toList();

    private Slots() {}

    public static OutputTag<Outputs> tag(int slot) {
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
