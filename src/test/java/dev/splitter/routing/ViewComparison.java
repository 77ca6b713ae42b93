package dev.splitter.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.condition.RandomConditions;
import dev.splitter.format.Event;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.format.SampleEvent;
import dev.splitter.rules.Strategy;
import dev.splitter.rules.Tombstones;
import java.util.stream.Stream;

/** The same conditions on a format's bytes and on their JSON view. */
public final class ViewComparison {
    private final Router onView;
    private final Router onBytes;
    private final EventFormat format;
    private final EventViewer viewer;

    public ViewComparison(EventFormat format, RandomConditions conditions) {
        this(
                format,
                Routers.of(
                        Strategy.BROADCAST,
                        Tombstones.EVALUATE,
                        Stream.generate(() -> conditions.condition(2)).limit(10).toList()));
    }

    public ViewComparison(EventFormat format, String... conditions) {
        this(format, Routers.of(Strategy.BROADCAST, Tombstones.EVALUATE, conditions));
    }

    private ViewComparison(EventFormat format, Router onView) {
        this.onView = onView;
        onBytes = Router.compile(onView.rules(), format);
        this.format = format;
        viewer = new EventViewer(format);
    }

    /** Routes valid bytes until the code for them is generated. */
    public ViewComparison warmUp(byte[] bytes) {
        assertThat(Routers.warmUp(onBytes, SampleEvent.of(bytes)).errorReason()).doesNotStartWith("not ");
        return this;
    }

    /** For any bytes: what has been routed before changes no verdict, reason or count of steps. Gives the reason. */
    public String assertAsAtFirst(byte[] bytes) {
        Event event = SampleEvent.of(bytes);
        Router fresh = Router.compile(onView.rules(), format);
        int destinations = fresh.route(event);
        assertThat(onBytes.route(event)).isEqualTo(destinations);
        assertThat(onBytes.stepsSpent()).isEqualTo(fresh.stepsSpent());
        if (Router.includes(destinations, Router.ERRORS)) {
            assertThat(onBytes.errorReason()).isEqualTo(fresh.errorReason());
        }
        return fresh.errorReason();
    }

    /** Gives the destinations. Explanations spell numbers, so they are compared on the format's own view. */
    public int assertAlike(byte[] bytes, String view) {
        Event event = SampleEvent.of(bytes);
        int destinations = onBytes.route(event);
        assertThat(destinations).as(view).isEqualTo(onView.route(SampleEvent.of(view)));
        assertThat(onBytes.explain(event)).isEqualTo(onView.explain(SampleEvent.of(viewer.json(event))));
        return destinations;
    }
}
