package dev.splitter.job;

import dev.splitter.kafka.Topics;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Where to begin in a source that has no recorded progress. */
record StartFrom(OffsetSpec position) {
    static final StartFrom EARLIEST = new StartFrom(OffsetSpec.earliest());

    /** A partition with no event as new as the time starts at its end. */
    Map<TopicPartition, Long> offsets(Topics topics, List<TopicPartition> partitions) {
        // The ends come first, or an event that arrives between the two questions would be passed over.
        Map<TopicPartition, Long> offsets = topics.offsets(partitions, OffsetSpec.latest());
        topics.offsets(partitions, position).forEach((partition, offset) -> {
            if (offset >= 0) {
                offsets.put(partition, offset);
            }
        });
        return offsets;
    }

    static final class Converter implements ITypeConverter<StartFrom> {
        @Override
        public StartFrom convert(String word) {
            return switch (word) {
                case "earliest" -> EARLIEST;
                case "latest" -> new StartFrom(OffsetSpec.latest());
                // Kafka gives negative times special meanings.
                default -> new StartFrom(OffsetSpec.forTimestamp(Math.max(0, epochMillis(word))));
            };
        }

        /** Fewer or more digits would be epoch seconds or a date, and mean quite another time. */
        static long epochMillis(String word) {
            if (word.matches("[0-9]{12,13}")) {
                return Long.parseLong(word);
            }
            try {
                String iso = word.replace(' ', 'T');
                TemporalAccessor time = iso.contains("T")
                        ? DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from)
                        : LocalDate.parse(iso).atStartOfDay();
                return (time instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : (OffsetDateTime) time)
                        .toInstant()
                        .toEpochMilli();
            } catch (DateTimeException e) {
                throw new TypeConversionException(
                        "give earliest, latest, a time such as 2026-05-01T12:00:00Z, or epoch milliseconds (13 digits)");
            }
        }
    }
}
