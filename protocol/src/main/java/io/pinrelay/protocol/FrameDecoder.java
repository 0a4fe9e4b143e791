package io.pinrelay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** Cuts a device's or an app's stream into the frames of the Blynk protocol. */
public final class FrameDecoder extends StreamDecoder {
    private final Framing framing;
    private final FrameListener listener;
    private final Body body = new Body(new byte[0]);

    public FrameDecoder(Framing framing, int maxBody, ByteBufAllocator allocator, FrameListener listener) {
        super(maxBody, allocator);
        this.framing = framing;
        this.listener = listener;
    }

    @Override
    protected boolean decodeFrame(ByteBuf bytes, byte[] scratch) {
        int available = bytes.readableBytes() - framing.headerSize();
        if (available < 0) {
            return false;
        }
        int start = bytes.readerIndex();
        int commandAndId = bytes.getUnsignedMedium(start);
        int command = commandAndId >>> 16;
        int id = commandAndId & 0xFFFF;
        long lengthOrStatus = framing.lengthOrStatus(bytes, start);
        if (command == Command.RESPONSE) {
            bytes.skipBytes(framing.headerSize());
            listener.onResponse(id, (int) lengthOrStatus);
            return true;
        }
        if (lengthOrStatus > maxBody()) {
            close();
            listener.onOversized(id);
            return false;
        }
        int length = (int) lengthOrStatus;
        if (length > available) {
            return false;
        }
        byte[] content = length <= scratch.length ? scratch : new byte[length];
        bytes.getBytes(start + framing.headerSize(), content, 0, length);
        bytes.readerIndex(start + framing.headerSize() + length);
        body.reset(content, 0, length);
        listener.onFrame(command, id, body);
        body.reset(scratch, 0, 0);
        return true;
    }
}
