package dev.splitter.kafka;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the job writes to the status topic. These records are the stored format, with times in epoch milliseconds. They
 * carry no annotations, since Flink's own copy of Jackson writes them.
 */
public sealed interface StatusMessage {
    int FORMAT = 1;

    default int getFormat() {
        return FORMAT;
    }

    String getType();

    /**
     * The job's answer to one message of the control topic.
     *
     * @param conflict refused because {@code splitter.if-version} was not the newest accepted version
     * @param text the rule file, if accepted
     */
    record Verdict(
            String controlTopicId,
            long version,
            boolean accepted,
            boolean conflict,
            List<String> reasons,
            @Nullable String author,
            @Nullable String message,
            long publishedAt,
            long judgedAt,
            @Nullable String text)
            implements StatusMessage {
        static final String TYPE = "verdict";

        public Verdict {
            requireNonNull(controlTopicId);
            reasons = List.copyOf(reasons);
        }

        @Override
        public String getType() {
            return TYPE;
        }

        Verdict withoutText() {
            return new Verdict(
                    controlTopicId, version, accepted, conflict, reasons, author, message, publishedAt, judgedAt, null);
        }
    }

    /**
     * One router subtask's word on itself.
     *
     * @param lineage new with each start without state, and kept through restores
     * @param running false in its last message
     * @param version the rules that it routes by; 0 before it has any
     * @param records by destination name, since {@code startedAt}
     * @param checkpointedAt when its last checkpoint completed; 0 before the first
     * @param problem why it waits, if it does
     */
    record Acknowledgement(
            String jobId,
            String lineage,
            int subtask,
            int parallelism,
            boolean running,
            String controlTopicId,
            long version,
            Map<String, Long> records,
            long startedAt,
            long checkpointedAt,
            long time,
            @Nullable String problem)
            implements StatusMessage {
        static final String TYPE = "acknowledgement";

        public Acknowledgement {
            requireNonNull(jobId);
            requireNonNull(lineage);
            requireNonNull(controlTopicId);
            requireNonNull(records);
        }

        @Override
        public String getType() {
            return TYPE;
        }

        public boolean runs(Verdict verdict) {
            return version == verdict.version() && controlTopicId.equals(verdict.controlTopicId());
        }
    }

    /**
     * The job stopped itself rather than leave a gap. The reason says how to go on.
     *
     * @param lostTransaction the id, producer and epoch of a transaction that can never be committed, if that is why
     */
    record Halt(String reason, @Nullable String lostTransaction, long time) implements StatusMessage {
        static final String TYPE = "halt";

        public Halt {
            requireNonNull(reason);
        }

        @Override
        public String getType() {
            return TYPE;
        }
    }
}
