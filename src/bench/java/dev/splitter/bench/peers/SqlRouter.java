package dev.splitter.bench.peers;

import static java.util.stream.Collectors.joining;

import dev.splitter.bench.events.TenRules;
import dev.splitter.bench.peers.PeerPlan.Matching;
import dev.splitter.routing.Router;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.TableEnvironment;

/**
 * A Flink SQL statement set on a cluster inside this process. It reads and parses each event once, and writes at least
 * once, which costs less than exactly once.
 */
public final class SqlRouter {
    /** flink-json writes rows, not the bytes that it read, so the table has to name every field. */
    private static final String COLUMNS = """
            record_key BYTES, record_time TIMESTAMP_LTZ(3) METADATA FROM 'timestamp',
            id STRING, event STRING, sent_at STRING, `session` STRING,
            `user` ROW<id INT, tier STRING, country STRING>,
            items ARRAY<ROW<sku STRING, name STRING, price DOUBLE, quantity INT, in_stock BOOLEAN, image STRING,
                seller ROW<id INT>>>,
            `comment` STRING,
            page ROW<path STRING, title STRING, referrer STRING, load_ms INT>,
            device ROW<os STRING, agent STRING, bot BOOLEAN>,
            channel STRING, tags ARRAY<STRING>, amount DOUBLE, currency STRING""";

    private static final String FIELDS = "record_key, record_time, id, event, sent_at, `session`, `user`, items,"
            + " `comment`, page, device, channel, tags, amount, currency";

    private SqlRouter() {}

    public static void main(String[] arguments) throws Exception {
        PeerPlan plan = PeerPlan.read(arguments[0]);
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.newInstance()
                .withConfiguration(configuration(plan))
                .build());
        Map<String, String> consumer = plan.tunedConsumer();
        consumer.put("register.consumer.metrics", "false");
        tables.executeSql(table("events", plan.source(), consumer, "'scan.startup.mode' = 'earliest-offset'"));
        tables.executeSql("CREATE VIEW routed AS SELECT *, " + mask(plan.matching()) + " AS mask FROM events");
        StatementSet inserts = tables.createStatementSet();
        for (int bit = 0; bit <= Router.UNMATCHED; bit++) {
            String sink = "sink" + bit;
            tables.executeSql(table(
                    sink, plan.topics().get(bit), plan.tunedProducer(), "'sink.delivery-guarantee' = 'at-least-once'"));
            String test = bit == Router.UNMATCHED ? "mask = 0" : "MOD(mask / " + (1 << bit) + ", 2) = 1";
            inserts.addInsertSql("INSERT INTO " + sink + " SELECT " + FIELDS + " FROM routed WHERE " + test);
        }
        inserts.execute().await();
    }

    /** One column says where an event goes, so that each rule is evaluated once at most. */
    private static String mask(Matching matching) {
        var cases = IntStream.range(0, TenRules.RULES.size())
                .mapToObj(bit -> "WHEN " + TenRules.RULES.get(bit).sql() + " THEN " + (1 << bit));
        return cases.collect(
                joining(matching == Matching.ALL_OF_TEN ? " ELSE 0 END + CASE " : " ", "CASE ", " ELSE 0 END"));
    }

    private static String table(String name, String topic, Map<String, String> client, String option) {
        String properties = client.entrySet().stream()
                .map(setting -> "'properties.%s' = '%s'".formatted(setting.getKey(), setting.getValue()))
                .collect(joining(", "));
        return """
                CREATE TABLE %s (%s) WITH ('connector' = 'kafka', 'topic' = '%s',
                'key.format' = 'raw', 'key.fields' = 'record_key', 'value.fields-include' = 'EXCEPT_KEY',
                'value.format' = 'json', 'value.json.encode.ignore-null-fields' = 'true', %s, %s)
                """.formatted(name, COLUMNS, topic, option, properties);
    }

    private static Configuration configuration(PeerPlan plan) {
        Configuration configuration = Configuration.fromMap(Map.of(
                "parallelism.default", Integer.toString(plan.threads()),
                "execution.checkpointing.interval", "1s",
                "restart-strategy.type", "none",
                "pipeline.object-reuse", "true",
                "table.optimizer.reuse-optimize-block-with-digest-enabled", "true",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1",
                "rest.address", "127.0.0.1",
                "rest.bind-address", "127.0.0.1"));
        plan.flinkSettings().forEach(configuration::setString);
        return configuration;
    }
}
