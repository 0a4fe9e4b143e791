package io.pinrelay.session.websocket;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;

/** MQTT lets packets and messages end at different places, so all that a pass has gathered is one message. */
final class MqttPacking implements Packing {
    @Override
    public void onText() {
        throw new Goodbye(WebSocketCloseStatus.INVALID_MESSAGE_TYPE, "MQTT travels in binary messages");
    }

    @Override
    public boolean pack(ByteBuf stream, ByteBuf out) {
        int size = stream.readableBytes();
        if (size > 0) {
            Wire.writeHeader(out, Wire.BINARY, size).writeBytes(stream);
        }
        return size > 0;
    }
}
