package dev.splitter.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.splitter.analysis.schema.SchemaSampler;
import dev.splitter.format.EventFormat;
import dev.splitter.format.EventViewer;
import dev.splitter.format.SampleEvent;
import dev.splitter.format.avro.AvroFormat;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.utils.ByteUtils;
import org.junit.jupiter.api.Test;

/** Each zero in a string takes six bytes in JSON, so this valid event has no view. */
class OversizedViewTest {
    private static final int ZEROS = 12 << 20;

    private final EventFormat format = AvroFormat.parse("\"string\"", List.of());
    private final SampleEvent event = zeros();

    @Test
    void itIsShownAsItsOwnBytes() {
        EventViewer viewer = new EventViewer(format);

        assertThat(viewer.fault(event)).isNull();
        assertThat(viewer.jsonOrRaw(event) == event.value()).isTrue();
    }

    @Test
    void aSampleCountsItAndGoesOn() {
        SchemaSampler sampler = new SchemaSampler(format);
        sampler.accept(event);

        assertThat(sampler.schema().invalid()).isEqualTo(1);
        assertThat(sampler.schema().tombstones()).isZero();
    }

    private static SampleEvent zeros() {
        ByteBuffer avro = ByteBuffer.allocate(ByteUtils.sizeOfVarint(ZEROS) + ZEROS);
        ByteUtils.writeVarint(ZEROS, avro);
        return SampleEvent.of(avro.array());
    }
}
