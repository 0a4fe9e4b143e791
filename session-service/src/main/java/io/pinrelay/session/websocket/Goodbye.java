package io.pinrelay.session.websocket;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;

/** Ends a WebSocket with a status, and a reason that the client's author can read. */
final class Goodbye extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;

    Goodbye(WebSocketCloseStatus status, String reason) {
        super(reason, null, false, false);
        this.status = status.code();
        this.reason = reason;
    }

    static Goodbye normal() {
        return new Goodbye(WebSocketCloseStatus.NORMAL_CLOSURE, "");
    }

    /** Closes without waiting for the client to read this, or to answer. */
    void say(ChannelHandlerContext context, ChannelPromise closed) {
        ByteBuf frame = Wire.writeHeader(context.alloc().ioBuffer(), Wire.CLOSE, 2 + reason.length());
        frame.writeShort(status).writeCharSequence(reason, US_ASCII);
        var _ = context.writeAndFlush(frame);
        var _ = context.close(closed);
    }
}
