package dev.splitter.cli.inspect;

import dev.splitter.analysis.schema.FormatFinder;
import dev.splitter.analysis.schema.Schema;
import dev.splitter.analysis.schema.SchemaSampler;
import dev.splitter.cli.command.CommandFailure;
import dev.splitter.cli.command.ExitStatus;
import dev.splitter.cli.output.JsonObject;
import dev.splitter.cli.output.ReportText;
import dev.splitter.cli.output.Style;
import dev.splitter.format.EventFormat;
import dev.splitter.format.catalog.Formats;
import dev.splitter.format.registry.SchemaRegistry;
import dev.splitter.routing.RuleFormats;
import dev.splitter.rules.Dataset;
import dev.splitter.rules.KeyFormat;
import dev.splitter.rules.RuleFileWriter;
import dev.splitter.rules.RuleSet;
import dev.splitter.rules.ValueFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schema",
        description = "List the fields of sample events: their paths, types, frequency and examples.",
        footer = {
            "  splitter schema rules/shop.jsonl",
            "  splitter schema rules/shop.jsonl --fields",
            "  splitter schema --topic shop.events --limit 5000 --bootstrap-server kafka:9092"
        })
public final class SchemaCommand extends EventsCommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "EVENTS", description = EVENTS_HELP)
    private @Nullable String eventsFile;

    @Option(
            names = "--rules",
            paramLabel = "FILE",
            description = "Take the format from this rule file, as unframed Avro and Protobuf need.")
    private @Nullable String rulesFile;

    @Option(names = "--fields", description = "Print a `fields` block for a branch, with types, to start from.")
    private boolean asFields;

    @Override
    public Integer call() {
        FormatFinder found =
                FormatFinder.of(namedTopic().isEmpty() || eventsFile != null ? List.of() : sample(namedTopic()));
        RuleSet rules = rulesFile == null ? null : files().readable(rulesFile).rules();
        ValueFormat values = rules == null ? found.format() : rules.format();
        SchemaRegistry registry = values instanceof ValueFormat.Registry ? kafka.registry() : null;
        EventFormat eventFormat = rules == null ? decodable(values, registry) : formatOf(rules);
        if (registry != null) {
            namedTopic().forEach(registry::declareSubjectOf);
        }
        SchemaSampler sampler =
                new SchemaSampler(eventFormat, rules == null ? eventFormat : RuleFormats.declaring(rules, eventFormat));
        boolean isDump = readsRecords() && namedTopic().isEmpty();
        read(eventsFile, "", EventHandler.of(eventFormat, isDump ? sampler.andThen(found) : sampler));
        if (asFields) {
            printFields(sampler.columns());
            return ExitStatus.OK;
        }
        Schema schema = sampler.schema();
        if (format.isJson()) {
            out().json(JsonObject.of("events", schema.events())
                    .and("tombstones", schema.tombstones())
                    .and("broken", schema.invalid())
                    .and("truncated", schema.truncated())
                    .and("format", found.format().word())
                    .and("keyFormat", found.keyFormat().word())
                    .and(
                            "fields",
                            schema.fields().stream().map(SchemaReport::json).toList()));
        } else {
            SchemaReport.print(schema, out());
            if (rules == null) {
                advise(found);
            }
        }
        return ExitStatus.OK;
    }

    /** Without a registry, framed values are only counted, since a fault for each would bury the advice. */
    private EventFormat decodable(ValueFormat found, @Nullable SchemaRegistry registry) {
        if (found instanceof ValueFormat.Registry && registry == null) {
            streams().note("To list the fields, give --schema-registry URL.");
            return Formats.BYTES;
        }
        if (found instanceof ValueFormat.Bytes) {
            streams().note("To list the fields, put the events' schema in a rule file, and give --rules FILE.");
            // Why they are not JSON may be the cause: they may be compressed, or in another charset.
            return Formats.JSON;
        }
        return RuleFormats.of(found, KeyFormat.TEXT, registry);
    }

    private void printFields(List<Dataset.Column> found) {
        if (found.isEmpty()) {
            throw CommandFailure.failed("the events have no fields to list");
        }
        List<Dataset.Column> columns = found.subList(0, Math.min(found.size(), Dataset.Fields.MAX_COLUMNS));
        if (columns.size() < found.size()) {
            streams()
                    .note("A branch takes " + ReportText.count(columns.size(), "field")
                            + ", so the others are left out.");
        }
        if (format.isJson()) {
            JsonObject fields = new JsonObject();
            for (Dataset.Column column : columns) {
                JsonObject field = JsonObject.of("value", column.value());
                fields.and(
                        column.name(),
                        (column.type() == null ? field : field.and("type", column.type()))
                                .and("metric", column.metric()));
            }
            out().json(JsonObject.of("fields", fields));
        } else {
            RuleFileWriter.fields(columns).lines().forEach(out()::line);
        }
    }

    private void advise(FormatFinder found) {
        if (!found.format().equals(ValueFormat.JSON)) {
            out().line(
                            Style.STRONG,
                            "The events are " + found.describeValues() + ". In the rule file, write "
                                    + found.formatSetting());
        }
        if (found.keyFormat() != KeyFormat.TEXT) {
            out().line(
                            Style.STRONG,
                            "The keys are " + found.describeKeys() + ". To read them, write key-format: "
                                    + found.keyFormat().word());
        }
    }
}
