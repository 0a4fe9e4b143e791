package io.pinrelay.protocol;

import io.netty.buffer.ByteBuf;

/** The two header layouts: command, message id, then the body's length or, in a response, the status. */
public enum Framing {
    DEVICE(5),
    APP(7);

    private final int headerSize;

    Framing(int headerSize) {
        this.headerSize = headerSize;
    }

    public int headerSize() {
        return headerSize;
    }

    public void writeHeader(ByteBuf out, int command, int id, int lengthOrStatus) {
        out.writeMedium(command << 16 | id);
        if (this == DEVICE) {
            out.writeShort(lengthOrStatus);
        } else {
            out.writeInt(lengthOrStatus);
        }
    }

    public long lengthOrStatus(ByteBuf in, int frameStart) {
        return this == DEVICE ? in.getUnsignedShort(frameStart + 3) : in.getUnsignedInt(frameStart + 3);
    }
}
