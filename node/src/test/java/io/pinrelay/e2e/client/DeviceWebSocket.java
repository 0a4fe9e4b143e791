package io.pinrelay.e2e.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.nio.ByteBuffer;

/** {@code /websockets}, for a client that insists on one whole frame in each message. */
public final class DeviceWebSocket extends WebSocket {
    public DeviceWebSocket(Socket socket, String... headers) {
        super(socket, "/websockets", headers);
    }

    @Override
    protected ByteBuffer unpack(ByteBuffer message) {
        int body = message.get(0) == 0 ? 0 : Short.toUnsignedInt(message.getShort(3));
        assertThat(message.remaining()).as("the size of a message").isEqualTo(5 + body);
        return message;
    }
}
