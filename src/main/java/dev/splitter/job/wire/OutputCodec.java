package dev.splitter.job.wire;

import java.io.IOException;
import java.util.Objects;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Flink asks for this of any side output, though the sinks are chained to the router and get the very objects. */
record OutputCodec() implements Codec<ProducerRecord<byte[], byte[]>> {
    @Override
    @SuppressWarnings("unchecked")
    public Class<ProducerRecord<byte[], byte[]>> type() {
        return (Class<ProducerRecord<byte[], byte[]>>) (Class<?>) ProducerRecord.class;
    }

    @Override
    public void write(ProducerRecord<byte[], byte[]> output, DataOutputView out) throws IOException {
        out.writeInt(Objects.requireNonNullElse(output.partition(), -1));
        out.writeLong(output.timestamp());
        out.writeUTF(output.topic());
        Fields.write(output.key(), out);
        Fields.write(output.value(), out);
        Fields.write(output.headers(), out);
    }

    @Override
    public ProducerRecord<byte[], byte[]> read(DataInputView in) throws IOException {
        int partition = in.readInt();
        long timestamp = in.readLong();
        return new ProducerRecord<>(
                in.readUTF(),
                partition < 0 ? null : partition,
                timestamp,
                Fields.readBytes(in),
                Fields.readBytes(in),
                Fields.readHeaders(in));
    }
}
