package dev.splitter.job.wire;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;

record BatchCodec() implements Codec<EventBatch> {
    @Override
    public Class<EventBatch> type() {
        return EventBatch.class;
    }

    @Override
    public void write(EventBatch batch, DataOutputView out) throws IOException {
        out.writeUTF(batch.partition().topic());
        out.writeInt(batch.partition().partition());
        out.writeInt(batch.events().size());
        for (ConsumerRecord<byte[], byte[]> event : batch.events()) {
            out.writeLong(event.offset());
            out.writeLong(event.timestamp());
            Fields.write(event.key(), out);
            Fields.write(event.value(), out);
            Fields.write(event.headers(), out);
        }
        out.writeLong(batch.nextOffset());
    }

    @Override
    public EventBatch read(DataInputView in) throws IOException {
        String topic = in.readUTF();
        TopicPartition partition = new TopicPartition(topic, in.readInt());
        int count = in.readInt();
        List<ConsumerRecord<byte[], byte[]>> events = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            events.add(new ConsumerRecord<>(
                    topic,
                    partition.partition(),
                    in.readLong(),
                    in.readLong(),
                    TimestampType.CREATE_TIME,
                    ConsumerRecord.NULL_SIZE,
                    ConsumerRecord.NULL_SIZE,
                    Fields.readBytes(in),
                    Fields.readBytes(in),
                    Fields.readHeaders(in),
                    Optional.empty()));
        }
        return new EventBatch(partition, events, in.readLong());
    }
}
