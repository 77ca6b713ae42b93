package dev.splitter.cli;

import dev.splitter.kafka.KafkaCluster;
import dev.splitter.kafka.LiveRules;
import dev.splitter.kafka.RuleVersion;
import dev.splitter.kafka.SplitterClient;
import dev.splitter.kafka.SplitterStatus;
import dev.splitter.kafka.StatusMessage.Acknowledgement;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "status",
        description = "Show whether a splitter runs, on which rules, and what it has routed.",
        footer = "  splitter status shop --bootstrap-server kafka:9092")
final class StatusCommand extends Subcommand {
    @Mixin
    private SplitterName name;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        String splitter = name.get();
        try (KafkaCluster cluster = kafka.connect();
                SplitterClient client = cluster.splitter(splitter)) {
            SplitterStatus status = client.status();
            if (format.isJson()) {
                out().json(json(status));
            } else {
                print(status);
            }
            return Exit.OK;
        }
    }

    private void print(SplitterStatus status) {
        boolean running = status.state() == SplitterStatus.State.RUNNING;
        out().line(running ? Style.GOOD : Style.WARNING, status.name() + " is " + Words.of(status.state()) + ".");
        if (status.problem() != null) {
            out().line(Style.BAD, status.problem());
        }
        LiveRules live = status.live();
        out().line("Rules:   " + (live == null ? "none accepted yet" : "version " + live.version()));
        if (status.pending() > 0) {
            out().line("Waiting: " + Words.count(status.pending(), "version") + " that no job has judged yet");
        }
        if (live != null) {
            out().line("Source:  " + String.join(", ", live.rules().sources()));
            out().line("Lag:     " + (status.lag() == null ? "unknown" : Words.count(status.lag(), "record")));
        }
        RuleVersion refusal = status.lastRefusal();
        if (refusal != null) {
            out().line("Refused: version " + refusal.version() + ", published " + Words.time(refusal.time()));
            refusal.reasons().forEach(reason -> out().line("         " + reason));
        }
        if (status.subtasks().isEmpty()) {
            return;
        }
        out().blank();
        Table subtasks = new Table(">subtask", ">version", "started", "last checkpoint", "last heard");
        for (Acknowledgement subtask : status.subtasks()) {
            subtasks.row(
                    String.valueOf(subtask.subtask()),
                    String.valueOf(subtask.version()),
                    time(subtask.startedAt()),
                    time(subtask.checkpointedAt()),
                    time(subtask.time()));
        }
        subtasks.print(out());
        out().blank();
        records(status).print(out());
    }

    static Table records(SplitterStatus status) {
        Table table = new Table("destination", ">records since the start");
        status.records().forEach((destination, count) -> table.row(destination, Words.number(count)));
        return table;
    }

    private static String time(long millis) {
        return millis == 0 ? "none" : Words.time(Instant.ofEpochMilli(millis));
    }

    static Json json(SplitterStatus status) {
        LiveRules live = status.live();
        RuleVersion refusal = status.lastRefusal();
        return Json.of("name", status.name())
                .and("state", status.state())
                .and("problem", status.problem())
                .and("version", live == null ? null : live.version())
                .and("sources", live == null ? null : live.rules().sources())
                .and("pending", status.pending())
                .and("lag", status.lag())
                .and("jobId", status.jobId())
                .and("lastRefusal", refusal == null ? null : HistoryCommand.json(refusal))
                .and(
                        "subtasks",
                        status.subtasks().stream().map(StatusCommand::json).toList())
                .and("records", status.records());
    }

    private static Json json(Acknowledgement subtask) {
        return Json.of("subtask", subtask.subtask())
                .and("version", subtask.version())
                .and("started", Instant.ofEpochMilli(subtask.startedAt()))
                .and(
                        "lastCheckpoint",
                        subtask.checkpointedAt() == 0 ? null : Instant.ofEpochMilli(subtask.checkpointedAt()))
                .and("lastHeard", Instant.ofEpochMilli(subtask.time()));
    }
}
