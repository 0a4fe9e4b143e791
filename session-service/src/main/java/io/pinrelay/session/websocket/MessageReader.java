package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.pinrelay.session.link.Gatherer;
import io.pinrelay.session.link.Watched;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns each read into one piece of the dialect's stream, answers pings and goodbyes, and skips text. Netty's decoder
 * would gather every frame whole, up to one fixed size. This passes bytes on as they come, so that the limits behind it,
 * which change at the login, apply before anything is buffered.
 */
final class MessageReader extends ByteToMessageDecoder implements Gatherer {
    private static final int MASK_SIZE = 4;

    private final Packing packing;

    /** Whether the message at hand is binary, whether its last frame has begun, and what is left of its present frame. */
    private boolean binary;

    private boolean last = true;
    private long unread;

    /** Turned so that its high byte is for the next byte of the payload. */
    private int mask;

    private boolean pinged;
    private @Nullable Goodbye goodbye;

    MessageReader(Packing packing) {
        this.packing = packing;
    }

    @Override
    public long gatheredBytes() {
        return packing.gatheredBytes();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        ByteBuf stream = context.alloc().buffer(in.readableBytes());
        try {
            boolean more = goodbye == null;
            while (more && in.isReadable()) {
                more = unread > 0 ? readPayload(in, stream) : readFrame(context, in, stream);
            }
        } catch (Goodbye cause) {
            goodbye = cause;
        }
        if (goodbye != null) {
            in.skipBytes(in.readableBytes());
        }
        if (stream.isReadable()) {
            out.add(stream);
        } else {
            stream.release();
        }
    }

    /** By now the link has all that came before a goodbye. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        if (goodbye != null) {
            goodbye.say(context, context.newPromise());
        } else if (pinged) {
            pinged = false;
            if (!context.flush().channel().isWritable()) {
                Watched.abort(context.channel());
            }
        }
        super.channelReadComplete(context);
    }

    /** Returns false if it needs more bytes: the whole header, and the whole of a control frame. */
    private boolean readFrame(ChannelHandlerContext context, ByteBuf in, ByteBuf stream) {
        if (in.readableBytes() < 2) {
            return false;
        }
        int start = in.getUnsignedShort(in.readerIndex());
        int first = start >>> 8;
        int size = start & Wire.LENGTH;
        check(first, start & 0xFF);
        boolean control = (first & Wire.OPCODE) >= Wire.CLOSE;
        int lengthBytes = size == Wire.LENGTH_IN_8_BYTES ? 8 : size == Wire.LENGTH_IN_2_BYTES ? 2 : 0;
        if (in.readableBytes() < 2 + lengthBytes + MASK_SIZE + (control ? size : 0)) {
            return false;
        }
        in.skipBytes(2);
        long length = lengthBytes == 0 ? size : lengthBytes == 2 ? in.readUnsignedShort() : in.readLong();
        require(length >= 0, "a negative length");
        mask = in.readInt();
        if (control) {
            unmask(in, size);
            onControl(context, first & Wire.OPCODE, in.readSlice(size));
            return true;
        }
        binary = last ? (first & Wire.OPCODE) == Wire.BINARY : binary;
        last = (first & Wire.FINAL) != 0;
        unread = length;
        return readPayload(in, stream);
    }

    private void check(int first, int second) {
        require((second & Wire.MASKED) != 0, "a client must mask its frames");
        require((first & Wire.RESERVED) == 0, "no extension was agreed");
        switch (first & Wire.OPCODE) {
            case Wire.TEXT, Wire.BINARY -> require(last, "a message began inside another");
            case Wire.CONTINUATION -> require(!last, "there is no message to continue");
            case Wire.CLOSE, Wire.PING, Wire.PONG ->
                require(
                        (first & Wire.FINAL) != 0 && (second & Wire.LENGTH) < Wire.LENGTH_IN_2_BYTES,
                        "a control frame is whole and short");
            default -> throw new Goodbye(WebSocketCloseStatus.PROTOCOL_ERROR, "an unknown opcode");
        }
    }

    private boolean readPayload(ByteBuf in, ByteBuf stream) {
        int length = (int) Math.min(unread, in.readableBytes());
        unread -= length;
        if (binary) {
            unmask(in, length);
            packing.unpack(in, length, last ? unread : Packing.UNKNOWN, stream);
        } else {
            packing.onText();
            in.skipBytes(length);
        }
        return true;
    }

    private void onControl(ChannelHandlerContext context, int opcode, ByteBuf payload) {
        if (opcode == Wire.CLOSE) {
            throw Goodbye.normal();
        } else if (opcode == Wire.PING) {
            pinged = true;
            int length = payload.readableBytes();
            ByteBuf pong = Wire.writeHeader(context.alloc().ioBuffer(2 + length), Wire.PONG, length);
            var _ = context.write(pong.writeBytes(payload), context.voidPromise());
        }
    }

    private void unmask(ByteBuf in, int length) {
        int at = in.readerIndex();
        int end = at + length;
        long twice = (long) mask << Integer.SIZE | Integer.toUnsignedLong(mask);
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            in.setLong(at, in.getLong(at) ^ twice);
        }
        for (; at < end; at++) {
            mask = Integer.rotateLeft(mask, Byte.SIZE);
            in.setByte(at, in.getByte(at) ^ mask);
        }
    }

    private static void require(boolean valid, String complaint) {
        if (!valid) {
            throw new Goodbye(WebSocketCloseStatus.PROTOCOL_ERROR, complaint);
        }
    }
}
