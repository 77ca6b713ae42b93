package dev.splitter.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Test;

class FlinkSettingsTest {
    private static final String INTERVAL = "execution.checkpointing.interval";

    @Test
    void flinksOwnConfigurationWinsOverTheDefaults() {
        assertThat(FlinkSettings.additionsTo(new Configuration(), "shop").toMap())
                .containsEntry(INTERVAL, "1 s")
                .containsEntry("pipeline.name", "splitter-shop");
        assertThat(FlinkSettings.additionsTo(Configuration.fromMap(Map.of(INTERVAL, "5 s")), "shop")
                        .toMap())
                .doesNotContainKey(INTERVAL);
    }

    @Test
    void anIntervalAtWhichEveryTransactionExpiresIsRefused() {
        Configuration config = Configuration.fromMap(Map.of(INTERVAL, "20 min"));

        assertThatThrownBy(() -> FlinkSettings.requireWorkable(config, true, Duration.ofMinutes(15)))
                .hasMessageContainingAll(INTERVAL, "1200 s", "900 s");
    }
}
