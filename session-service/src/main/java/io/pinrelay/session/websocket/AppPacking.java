package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Framing;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A message is one frame without its length field. The link is given the header as soon as the message's length is known,
 * and checks it as any other. Only the fragments before that are held here, under the same limits.
 */
final class AppPacking implements Packing {
    /** The command and the id. */
    private static final int HEAD = 3;

    private final BooleanSupplier loggedIn;
    private final IntConsumer onGathered;
    private int head;
    private int headBytes;
    private boolean announced;
    private @Nullable ByteBuf held;

    AppPacking(BooleanSupplier loggedIn, IntConsumer onGathered) {
        this.loggedIn = loggedIn;
        this.onGathered = onGathered;
    }

    @Override
    public int gatheredBytes() {
        return held == null ? 0 : held.capacity();
    }

    @Override
    public void unpack(ByteBuf in, int length, long rest, ByteBuf stream) {
        int body = length;
        for (; headBytes < HEAD && body > 0; headBytes++, body--) {
            head = head << 8 | in.readUnsignedByte();
        }
        if (rest == UNKNOWN) {
            hold(in, body);
        } else if (headBytes == HEAD) {
            pass(in, body, rest, stream);
        } else if (rest == 0) {
            throw new Goodbye(WebSocketCloseStatus.INVALID_PAYLOAD_DATA, "a message begins with a command and an id");
        }
    }

    @Override
    public boolean pack(ByteBuf stream, ByteBuf out) {
        int size = Frames.sizeOfFirst(stream, Framing.APP);
        if (size == 0) {
            return false;
        }
        int commandAndId = stream.readUnsignedMedium();
        int lengthOrStatus = stream.readInt();
        if (isResponse(commandAndId)) {
            Wire.writeHeader(out, Wire.BINARY, size).writeMedium(commandAndId).writeInt(lengthOrStatus);
        } else {
            Wire.writeHeader(out, Wire.BINARY, HEAD + lengthOrStatus)
                    .writeMedium(commandAndId)
                    .writeBytes(stream, lengthOrStatus);
        }
        return true;
    }

    private void hold(ByteBuf in, int length) {
        if (held == null) {
            held = Unpooled.buffer();
        }
        int maxHeld = loggedIn.getAsBoolean() ? Limits.APP_BODY : Limits.APP_BODY_BEFORE_LOGIN;
        if (held.readableBytes() + length > maxHeld) {
            throw new Goodbye(WebSocketCloseStatus.MESSAGE_TOO_BIG, "a body may have " + maxHeld + " bytes");
        }
        held.writeBytes(in, length);
        onGathered.accept(length);
    }

    private void pass(ByteBuf in, int length, long rest, ByteBuf stream) {
        if (!announced) {
            announced = true;
            ByteBuf earlier = held == null ? Unpooled.EMPTY_BUFFER : held;
            held = null;
            long total = Math.min(rest, Integer.MAX_VALUE) + length + earlier.readableBytes();
            stream.writeMedium(head).writeInt((int) Math.min(total, Integer.MAX_VALUE));
            copyBody(earlier, earlier.readableBytes(), stream);
        }
        copyBody(in, length, stream);
        if (rest == 0) {
            head = 0;
            headBytes = 0;
            announced = false;
        }
    }

    /** On the stream a response is its header alone, and the status of an app's response means nothing. */
    private void copyBody(ByteBuf from, int length, ByteBuf stream) {
        if (isResponse(head)) {
            from.skipBytes(length);
        } else if (length > 0) {
            stream.writeBytes(from, length);
        }
    }

    private static boolean isResponse(int commandAndId) {
        return commandAndId >>> 16 == Command.RESPONSE;
    }
}
