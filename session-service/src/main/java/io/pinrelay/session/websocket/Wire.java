package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;

/** The header of a WebSocket frame, by RFC 6455 section 5.2. */
final class Wire {
    /** The first byte: whether this frame ends its message, bits for extensions, and the opcode. */
    static final int FINAL = 0x80;

    static final int RESERVED = 0x70;
    static final int OPCODE = 0x0F;

    static final int CONTINUATION = 0;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    /** The second byte: whether a mask follows, and the length or the size of the field that holds it. */
    static final int MASKED = 0x80;

    static final int LENGTH = 0x7F;
    static final int LENGTH_IN_2_BYTES = 126;
    static final int LENGTH_IN_8_BYTES = 127;

    private Wire() {}

    /** Begins a whole message. A server masks nothing. */
    static ByteBuf writeHeader(ByteBuf out, int opcode, long length) {
        int first = (FINAL | opcode) << 8;
        if (length < LENGTH_IN_2_BYTES) {
            return out.writeShort(first | (int) length);
        } else if (length <= 0xFFFF) {
            return out.writeShort(first | LENGTH_IN_2_BYTES).writeShort((int) length);
        }
        return out.writeShort(first | LENGTH_IN_8_BYTES).writeLong(length);
    }
}
