package dev.splitter.console;

import io.javalin.http.HttpStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The samples last used, in memory, so that a keystroke sends only the draft. */
final class Samples {
    private static final int MOST = 16;

    private final Map<String, Sample> byId = new LinkedHashMap<>(MOST, 1, true);

    synchronized Sample.Summary keep(Sample sample) {
        byId.put(sample.summary().id(), sample);
        if (byId.size() > MOST) {
            byId.remove(byId.keySet().iterator().next());
        }
        return sample.summary();
    }

    synchronized @Nullable Sample find(@Nullable String id) {
        return byId.get(id);
    }

    Sample get(@Nullable String id) {
        Sample sample = find(id);
        if (sample == null) {
            throw new Refusal(
                    HttpStatus.GONE,
                    "The console no longer holds this sample. Under Stream, upload it again or use the source.");
        }
        return sample;
    }
}
