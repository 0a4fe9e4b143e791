package io.pinrelay.e2e.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;

/** {@code /dashws}, for a client that writes whole frames: each travels as a message, without its length field. */
public final class AppWebSocket extends WebSocket {
    public AppWebSocket(Socket socket, String... headers) {
        super(socket, "/dashws", headers);
    }

    @Override
    protected void pack(ByteBuffer written, ByteArrayOutputStream wire) {
        while (written.hasRemaining()) {
            int start = written.position();
            boolean response = written.get(start) == 0;
            int length = response ? 4 : written.getInt(start + 3);
            int body = start + (response ? 3 : 7);
            var message = ByteBuffer.allocate(3 + length);
            super.pack(
                    message.put(written.slice(start, 3))
                            .put(written.slice(body, length))
                            .flip(),
                    wire);
            written.position(body + length);
        }
    }

    @Override
    protected ByteBuffer unpack(ByteBuffer message) {
        int length = message.remaining() - 3;
        if (message.get(0) == 0) {
            assertThat(length).as("the size of a status").isEqualTo(4);
            return message;
        }
        return ByteBuffer.allocate(7 + length)
                .put(message.slice(0, 3))
                .putInt(length)
                .put(message.slice(3, length))
                .flip();
    }
}
