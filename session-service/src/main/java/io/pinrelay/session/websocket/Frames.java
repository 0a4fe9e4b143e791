package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Framing;

/** Finds the ends of frames in what the node sends. A tunnel delivers that in pieces of any size. */
final class Frames {
    private Frames() {}

    /** The size of the first frame with its header, or 0 unless all of it is there. */
    static int sizeOfFirst(ByteBuf stream, Framing framing) {
        int start = stream.readerIndex();
        long size = framing.headerSize();
        if (stream.readableBytes() >= size && stream.getByte(start) != Command.RESPONSE) {
            size += framing.lengthOrStatus(stream, start);
        }
        return stream.readableBytes() >= size ? (int) size : 0;
    }
}
