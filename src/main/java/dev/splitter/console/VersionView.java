package dev.splitter.console;

import dev.splitter.kafka.RuleVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a splitter's history. */
record VersionView(
        long version,
        long time,
        @Nullable String author,
        @Nullable String message,
        RuleVersion.State state,
        List<String> reasons) {

    static VersionView of(RuleVersion entry) {
        return new VersionView(
                entry.version(),
                entry.time().toEpochMilli(),
                entry.author(),
                entry.message(),
                entry.state(),
                entry.reasons());
    }
}
