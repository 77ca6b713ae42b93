package dev.splitter.job.judge;

import dev.splitter.job.status.StatusWriter;
import dev.splitter.kafka.ControlTopic;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.LiveRules;
import dev.splitter.kafka.OwnTopics;
import dev.splitter.kafka.StatusLog;
import dev.splitter.kafka.StatusMessage.Verdict;
import dev.splitter.kafka.StatusReader;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each control message a verdict. It keeps no state in Flink: the status topic says where it stands, so a verdict
 * outlives any crash and every replay agrees with it.
 */
public final class Judge implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Judge.class);

    private final KafkaCluster cluster;
    private final String name;
    private final boolean createTopics;
    private final ControlTopic control;
    private final StatusReader reader;
    private final StatusWriter writer;
    private @Nullable Set<String> sources;
    private StatusLog known = new StatusLog();

    /** With null {@code sources}, those of the newest accepted version hold. */
    public Judge(KafkaCluster cluster, String name, @Nullable Set<String> sources, boolean createTopics) {
        this.cluster = cluster;
        this.name = name;
        this.sources = sources;
        this.createTopics = createTopics;
        this.control = new ControlTopic(cluster, name);
        this.reader = new StatusReader(cluster, name);
        this.writer = new StatusWriter(cluster.settings(), name);
    }

    /** Judges whatever has no verdict yet, and gives the status topic's content after that. */
    public StatusLog catchUp() {
        readStatus();
        control.id().ifPresent(id -> control.readAfter(known.lastJudged(id), update -> judge(id, update)));
        return known;
    }

    private void judge(String controlTopicId, ConsumerRecord<byte[], byte[]> update) {
        // The message may come from a successor of that topic, or another judge may have been quicker.
        if (!control.id().equals(Optional.of(controlTopicId)) || update.offset() < known.lastJudged(controlTopicId)) {
            return;
        }
        Verdict newest = known.newestAccepted().orElse(null);
        if (sources == null && newest != null) {
            sources = Set.copyOf(LiveRules.of(newest).rules().sources());
        }
        Verdict verdict = new UpdateCheck(cluster, name, sources, createTopics).decide(controlTopicId, update, newest);
        writer.write(verdict);
        LOG.info("{} version {} of {}", verdict.accepted() ? "Accepted" : "Refused", verdict.version(), name);
        readStatus();
    }

    /** If the status topic was deleted, its verdicts are written again, since judging anew could differ. */
    private void readStatus() {
        StatusLog log = reader.read();
        if (log != known && !known.verdicts().isEmpty()) {
            OwnTopics.ensureStatus(cluster.topics(), name);
            known.verdictsToKeep().forEach(writer::write);
            log = reader.read();
        }
        known = log;
    }

    @Override
    public void close() {
        reader.close();
        writer.close();
    }
}
