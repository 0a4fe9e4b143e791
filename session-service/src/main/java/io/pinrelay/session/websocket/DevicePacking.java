package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;
import io.pinrelay.protocol.Framing;

/** Frames come in cut anywhere. They go out one to a message, since Node-RED cannot join a split one. */
final class DevicePacking implements Packing {
    @Override
    public boolean pack(ByteBuf stream, ByteBuf out) {
        int size = Frames.sizeOfFirst(stream, Framing.DEVICE);
        if (size > 0) {
            Wire.writeHeader(out, Wire.BINARY, size).writeBytes(stream, size);
        }
        return size > 0;
    }
}
