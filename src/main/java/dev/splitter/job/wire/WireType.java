package dev.splitter.job.wire;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Presents a codec to Flink as a type. */
public final class WireType<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    public static final WireType<EventBatch> BATCH = new WireType<>(new BatchCodec());
    public static final WireType<ProducerRecord<byte[], byte[]>> OUTPUT = new WireType<>(new OutputCodec());

    private final Codec<T> codec;

    private WireType(Codec<T> codec) {
        this.codec = codec;
    }

    @Override
    public TypeSerializer<T> createSerializer(SerializerConfig config) {
        return new WireSerializer<>(codec);
    }

    @Override
    public Class<T> getTypeClass() {
        return codec.type();
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof WireType;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WireType<?> type && codec.equals(type.codec);
    }

    @Override
    public int hashCode() {
        return codec.hashCode();
    }

    @Override
    public String toString() {
        return codec.type().getSimpleName();
    }
}
