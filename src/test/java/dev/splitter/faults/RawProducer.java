package dev.splitter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;

/** Writes a record without a timestamp, which other languages' clients do and Java's producer cannot. */
final class RawProducer {
    /** The last that names topics rather than their ids. */
    private static final short VERSION = 12;

    private RawProducer() {}

    /** Sends to partition 0 on the test's only broker. */
    static void send(String broker, String topic, long timestamp, byte[] value) {
        ProduceRequestData.TopicProduceData data = new ProduceRequestData.TopicProduceData().setName(topic);
        data.partitionData()
                .add(new ProduceRequestData.PartitionProduceData()
                        .setRecords(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(timestamp, value))));
        ProduceRequestData request =
                new ProduceRequestData().setAcks((short) -1).setTimeoutMs(60_000);
        request.topicData().add(data);
        RequestHeader header = new RequestHeader(ApiKeys.PRODUCE, VERSION, "raw", 1);
        ByteBuffer bytes = new ProduceRequest(request, VERSION).serializeWithHeader(header);
        byte[] frame = new byte[bytes.remaining()];
        bytes.get(frame);

        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create("tcp://" + broker).getPort())) {
            DataOutputStream out = new DataOutputStream(socket.getOutputStream());
            out.writeInt(frame.length);
            out.write(frame);
            DataInputStream in = new DataInputStream(socket.getInputStream());
            ByteBuffer reply = ByteBuffer.wrap(in.readNBytes(in.readInt()));
            assertThat(AbstractResponse.parseResponse(reply, header).errorCounts())
                    .containsOnlyKeys(Errors.NONE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
