package dev.splitter.job.router;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorRecordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5000|
            4000|value
            3000|value,headers
            2000|value,headers,key
            400 |value,headers,key,reason
            """)
    void aRecordShedsNoMoreThanItMustToFit(int limit, String shed) {
        ConsumerRecord<byte[], byte[]> event = new ConsumerRecord<>("in", 0, 5, new byte[1000], new byte[1000]);
        event.headers().add("own", new byte[1000]);

        ProducerRecord<byte[], byte[]> error =
                ErrorRecords.of(event, "r".repeat(1000), new Destination("errors", 1, limit, false, 0, 0), 1);

        Header truncated = error.headers().lastHeader("__splitter.errors.truncated");
        assertThat(truncated == null ? null : new String(truncated.value(), UTF_8))
                .isEqualTo(shed);
        Header[] headers = error.headers().toArray();
        assertThat(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(1, error.key(), error.value(), headers))
                        .sizeInBytes())
                .isEqualTo(Destination.size(error.key(), error.value(), headers))
                .isLessThanOrEqualTo(limit);
    }
}
