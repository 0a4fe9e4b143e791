package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelPipeline;
import io.pinrelay.protocol.Dialect;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** How a dialect's stream of bytes lies in binary WebSocket messages. Each connection has its own. */
public sealed interface Packing permits DevicePacking, AppPacking, MqttPacking {
    /** The rest of a message whose last fragment has yet to begin. */
    long UNKNOWN = -1;

    /**
     * Adds the handlers behind which a WebSocket looks like a plain socket of the dialect.
     *
     * @param onGathered hears of bytes that are kept back from the stream
     */
    static void install(Dialect dialect, ChannelPipeline pipeline, BooleanSupplier loggedIn, IntConsumer onGathered) {
        Packing packing = switch (dialect) {
            case DEVICE -> new DevicePacking();
            case APP -> new AppPacking(loggedIn, onGathered);
            case MQTT -> new MqttPacking();
            default -> throw new IllegalArgumentException("no WebSocket carries " + dialect);
        };
        pipeline.addLast(new MessageReader(packing), new MessageWriter(packing));
    }

    /**
     * Adds the next piece of a message to the stream.
     *
     * @param rest how many bytes of the message follow this piece, or {@link #UNKNOWN}
     */
    default void unpack(ByteBuf in, int length, long rest, ByteBuf stream) {
        stream.writeBytes(in, length);
    }

    default int gatheredBytes() {
        return 0;
    }

    /** Text carries nothing, and is skipped. */
    default void onText() {}

    /** Moves the front of the stream into one message. Returns false if there is not enough for one. */
    boolean pack(ByteBuf stream, ByteBuf out);
}
