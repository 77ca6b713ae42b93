package dev.splitter.cli;

import dev.splitter.kafka.LiveRules;
import dev.splitter.kafka.SplitterClient;

/** The live rules, for commands that cannot do without them. */
final class Live {
    private Live() {}

    static LiveRules of(SplitterClient client, String name) {
        return client.live()
                .orElseThrow(() -> CommandFailure.failed(
                        client.exists()
                                ? name + " has no accepted rules yet. Start its job."
                                : "There is no splitter named " + name + ". `splitter list` shows those there are."));
    }
}
