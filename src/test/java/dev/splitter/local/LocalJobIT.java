package dev.splitter.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.splitter.harness.KafkaClients;
import dev.splitter.harness.Sandbox;
import dev.splitter.job.CannotStart;
import dev.splitter.job.JobOptions;
import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.KafkaEvent;
import dev.splitter.kafka.KafkaSettings;
import dev.splitter.kafka.RuleUpdate;
import dev.splitter.kafka.SplitterClient;
import dev.splitter.kafka.TopicFacts;
import dev.splitter.kafka.UpdateOutcome;
import dev.splitter.routing.RuleValidator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a submission does and refuses, on a broker and a Flink in this process. */
class LocalJobIT {
    private static EmbeddedKafka broker;
    private static LocalFlink flink;
    private static KafkaClients kafka;
    private static KafkaCluster cluster;

    private final List<LocalJob> jobs = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        Path directory = Sandbox.directory("local-job");
        broker = EmbeddedKafka.start(directory.resolve("kafka"), 0);
        flink = LocalFlink.startSession(directory.resolve("flink"), 0);
        kafka = new KafkaClients(broker.bootstrapServer());
        cluster = KafkaCluster.connect(KafkaSettings.of(broker.bootstrapServer()));
    }

    @AfterEach
    void cancelJobs() {
        jobs.forEach(LocalJob::cancel);
    }

    @AfterAll
    static void stop() {
        cluster.close();
        kafka.close();
        flink.close();
        broker.close();
    }

    @Test
    void newTopicsTakeAfterTheSourceAndRecordsKeepOrHashTheirPartition() {
        kafka.createTopic(
                "like.in",
                3,
                Map.of("cleanup.policy", "compact", "retention.ms", "5000000", "max.message.bytes", "90000"));
        kafka.send(new ProducerRecord<>("like.in", 2, "k".getBytes(UTF_8), "{}".getBytes(UTF_8)));
        submit("""
                name: like
                source: like.in
                strategy: broadcast
                tombstones: follow
                provenance: true
                branches:
                  - {name: same, when: true}
                  - {name: wide, when: true, partitions: 7, retention: 1h}
                """);

        assertThat(facts("like.same").partitions()).isEqualTo(3);
        assertThat(facts("like.same").config())
                .containsAllEntriesOf(
                        Map.of("cleanup.policy", "compact", "retention.ms", "5000000", "max.message.bytes", "90000"));
        assertThat(facts("like.wide").config())
                .containsAllEntriesOf(Map.of("cleanup.policy", "compact,delete", "retention.ms", "3600000"));
        assertThat(facts("like.errors").compacted()).isFalse();
        ConsumerRecord<byte[], byte[]> same = kafka.awaitRecords("like.same", 1).get(0);
        assertThat(same.partition()).isEqualTo(2);
        assertThat(same.headers())
                .map(header -> header.key() + "=" + new String(header.value(), UTF_8))
                .containsExactly(
                        "splitter.version=1", "splitter.topic=like.in", "splitter.partition=2", "splitter.offset=0");
        assertThat(kafka.awaitRecords("like.wide", 1).get(0).partition())
                .isEqualTo(Utils.toPositive(Utils.murmur2("k".getBytes(UTF_8))) % 7);
    }

    @Test
    void theTopicRulesOverTheFileAndASecondJobIsRefused() {
        kafka.createTopic("one.in", 1, Map.of());
        submit(rules("one", "true"));
        try (SplitterClient splitter = cluster.splitter("one")) {
            long version =
                    splitter.publish(new RuleUpdate(rules("one", "false") + "unmatched: drop\n", 1L, null, null));
            Sandbox.await("version 2").until(() -> splitter.outcome(version).kind() == UpdateOutcome.Kind.LIVE);
            assertThatThrownBy(() -> submit(rules("one", "true")))
                    .isInstanceOf(CannotStart.class)
                    .hasMessageContaining("one is running already");
            jobs.remove(0).cancel();

            submit(rules("one", "true"));
            kafka.send("one.in", "{}");

            assertThat(notes).anyMatch(note -> note.startsWith("The rule file differs from version 2"));
            Sandbox.await("the drop to be counted and committed")
                    .until(splitter::status, status -> status.records().get("unmatched") == 1 && status.lag() == 0);
            assertThat(splitter.history()).hasSize(2);
            assertThat(kafka.read("one.all")).isEmpty();
            assertThat(kafka.read("one.unmatched")).isEmpty();
        }
    }

    @Test
    void startFromPassesOverOlderEventsOnlyAtTheFirstStart() {
        kafka.createTopic("late.in", 1, Map.of("retention.ms", "-1"));
        kafka.send(new ProducerRecord<>("late.in", 0, 1_700_000_000_000L, null, "1".getBytes(UTF_8)));
        kafka.send("late.in", "2");
        submit(rules("late", "true"), "--start-from", "2024-01-01");
        kafka.awaitRecords("late.all", 1);
        try (SplitterClient splitter = cluster.splitter("late")) {
            Sandbox.await("recorded progress").until(() -> splitter.status().lag() == 0);
        }
        jobs.remove(0).cancel();
        kafka.send("late.in", "3");

        submit(rules("late", "true"), "--start-from", "latest");

        assertThat(kafka.awaitRecords("late.all", 2))
                .map(event -> new String(event.value(), UTF_8))
                .containsExactly("2", "3");
    }

    @Test
    void aSubmissionThatCannotWorkPublishesNothing() {
        assertThatThrownBy(() -> submit(rules("none", "true"))).hasMessage("Topic none.in does not exist.");
        assertThat(kafka.exists("none.rules")).isFalse();

        kafka.createTopic("none.in", 1, Map.of("cleanup.policy", "compact"));
        assertThatThrownBy(() -> submit(rules("none", "true") + "errors: {topic: elsewhere}\n"))
                .hasMessageContainingAll("is compacted, so say where its deletes go", "--create-topics");
        assertThat(kafka.read("none.rules")).isEmpty();
        assertThat(kafka.exists("none.all")).isFalse();
    }

    @Test
    void aSampleHoldsTheNewestEventsHoweverThePartitionsShareThem() {
        kafka.createTopic("skewed", 3, Map.of());
        long start = System.currentTimeMillis();
        IntStream.range(0, 150)
                .forEach(i -> kafka.send(new ProducerRecord<>(
                        "skewed",
                        i < 50 ? 0 : 1,
                        start + i,
                        null,
                        String.valueOf(i).getBytes(UTF_8))));

        assertThat(cluster.sample(List.of("skewed"), 110))
                .map(KafkaEvent::timestamp)
                .isEqualTo(IntStream.range(40, 150).mapToObj(i -> start + i).toList());
        assertThat(cluster.sample(List.of("skewed"), 1000)).hasSize(150);
    }

    private void submit(String rules, String... options) {
        String[] arguments = Stream.concat(
                        Stream.of("--bootstrap-server", broker.bootstrapServer()), Stream.of(options))
                .toArray(String[]::new);
        jobs.add(flink.submit(RuleValidator.validate("rules.yaml", rules), JobOptions.parse(arguments), 1, notes::add));
    }

    private static String rules(String name, String condition) {
        return "name: %s\nsource: %s.in\nbranches:\n  - {name: all, when: %s}\n".formatted(name, name, condition);
    }

    private static TopicFacts facts(String topic) {
        return cluster.topics().facts(topic).orElseThrow();
    }
}
