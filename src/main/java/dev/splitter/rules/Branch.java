package dev.splitter.rules;

import dev.splitter.condition.Condition;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One destination and the condition that leads to it.
 *
 * @param description empty where the file has none
 * @param retention null to inherit the source's; {@link Retention#FOREVER} is Kafka's -1 ms
 * @param partitions null to inherit the source's
 * @param when the condition as its author wrote it
 */
public record Branch(
        String name,
        String description,
        String topic,
        @Nullable Duration retention,
        @Nullable Integer partitions,
        boolean enabled,
        Condition condition,
        String when) {}
