package dev.splitter.rules;

import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A topic's retention as a rule file spells it: {@code 90m}, {@code 7d}, {@code forever}. */
public final class Retention {
    /** Negative, so that its milliseconds are what Kafka's {@code retention.ms} takes. */
    public static final Duration FOREVER = Duration.ofMillis(-1);

    private static final Pattern AMOUNT = Pattern.compile("([1-9][0-9]{0,9}) ?(ms|s|m|h|d|w)");

    private record Unit(String suffix, long millis) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("d", 86_400_000),
            new Unit("h", 3_600_000),
            new Unit("m", 60_000),
            new Unit("s", 1_000),
            new Unit("ms", 1),
            // Last, so that it is read but never printed: 7d is what people expect to see.
            new Unit("w", 604_800_000));

    private Retention() {}

    /** Null where the text is not a retention. */
    public static @Nullable Duration parse(String text) {
        if (text.equals("forever")) {
            return FOREVER;
        }
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            return null;
        }
        Unit unit = UNITS.stream()
                .filter(each -> each.suffix().equals(amount.group(2)))
                .findFirst()
                .orElseThrow();
        return Duration.ofMillis(Long.parseLong(amount.group(1)) * unit.millis());
    }

    public static String print(Duration retention) {
        if (retention.isNegative()) {
            return "forever";
        }
        long millis = retention.toMillis();
        Unit unit = UNITS.stream()
                .filter(each -> millis % each.millis() == 0)
                .findFirst()
                .orElseThrow();
        return millis / unit.millis() + unit.suffix();
    }
}
