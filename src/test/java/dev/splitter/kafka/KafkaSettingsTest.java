package dev.splitter.kafka;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSettingsTest {
    @TempDir
    Path directory;

    @Test
    void aFileSavedOnWindowsWinsOverDefaultsButCannotWeakenThePromises() throws IOException {
        Path file =
                Files.writeString(directory.resolve("c"), "\uFEFFlinger.ms=7\r\nacks=0\r\nssl.key.password=пароль\r\n");

        assertThat(KafkaSettings.of("127.0.0.1:1", file).over(Map.of("linger.ms", 1)))
                .containsEntry("linger.ms", "7")
                .containsEntry("ssl.key.password", "пароль")
                .doesNotContainKey("acks");
    }

    @Test
    void aFileThatIsNotUtf8IsRefusedByName() throws IOException {
        Path file = Files.writeString(directory.resolve("c"), "linger.ms=7", UTF_16);

        assertThatThrownBy(() -> KafkaSettings.of("127.0.0.1:1", file))
                .hasMessageContainingAll(file.toString(), "Save it as UTF-8");
    }
}
