package dev.splitter.job.sink;

import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaFailure;
import java.util.List;
import java.util.Locale;

/** A splitter's transactional ids, which share a prefix so that one ACL covers them. */
public final class TransactionalIds {
    private TransactionalIds() {}

    /** Lingering transactions are aborted by prefix, so no sink's prefix may begin another's. */
    static String prefix(String name, int slot) {
        return prefix(name) + String.format(Locale.ROOT, "%02d/", slot + 1);
    }

    private static String prefix(String name) {
        return "splitter/" + name + "/";
    }

    /** Without this permission the sinks would restart for ever. Kafka tells only by trying, on an id that none uses. */
    public static void requireAllowed(KafkaCluster cluster, String name) {
        KafkaFailure.await(
                cluster.admin().fenceProducers(List.of(prefix(name) + "check")).all(),
                "use the transactional ids that start with " + prefix(name) + " (Write)");
    }
}
