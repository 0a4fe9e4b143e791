package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** A WebSocket that passes for a plain socket: each write is a binary message, and reading joins those that arrive. */
public class WebSocket extends Socket {
    /** First bytes of a frame. Without {@link #FINAL} it is a fragment. */
    public static final int FINAL = 0x80;

    public static final int CONTINUATION = 0;
    public static final int TEXT = 1;
    public static final int BINARY = 2;
    public static final int CLOSE = 8;
    public static final int PING = 9;
    public static final int PONG = 10;

    public record Message(int opcode, ByteBuffer payload) {}

    private final Socket socket;
    private final DataInputStream in;
    private final String answer;
    private final Random masks = new Random(1);
    private ByteBuffer unread = ByteBuffer.allocate(0);
    private int closeStatus;

    /** Shakes hands, with further headers such as {@code X-Forwarded-For: 192.0.2.1}. */
    public WebSocket(Socket socket, String path, String... headers) {
        this.socket = socket;
        try {
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            socket.getOutputStream().write(handshake(path, headers));
            var head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) in.readUnsignedByte());
            }
            answer = head.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The key and its answer are the example of RFC 6455.
        assertThat(answer).startsWith("HTTP/1.1 101 ").contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    }

    public static byte[] handshake(String path, String... headers) {
        var request = new StringBuilder("GET " + path + " HTTP/1.1\r\n");
        if (Arrays.stream(headers).noneMatch(header -> header.startsWith("Host:"))) {
            request.append("Host: localhost\r\n");
        }
        request.append("Upgrade: websocket\r\nConnection: Upgrade\r\n")
                .append("Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n");
        Arrays.stream(headers).forEach(header -> request.append(header).append("\r\n"));
        return request.append("\r\n").toString().getBytes(ISO_8859_1);
    }

    /** The head of the server's answer to the handshake. */
    public String answer() {
        return answer;
    }

    /** The status of the server's goodbye, once that has been read. */
    public int closeStatus() {
        return closeStatus;
    }

    /** A frame that claims to have this length. */
    public byte[] frame(int firstByte, long length, byte[] payload) {
        var frame = ByteBuffer.allocate(14 + payload.length).put((byte) firstByte);
        if (length < 126) {
            frame.put((byte) (0x80 | length));
        } else if (length < 65_536) {
            frame.put((byte) 0xFE).putShort((short) length);
        } else {
            frame.put((byte) 0xFF).putLong(length);
        }
        byte[] mask = new byte[4];
        masks.nextBytes(mask);
        frame.put(mask);
        for (int i = 0; i < payload.length; i++) {
            frame.put((byte) (payload[i] ^ mask[i % 4]));
        }
        return Arrays.copyOf(frame.array(), frame.position());
    }

    public void send(int firstByte, byte[] payload) {
        sendRaw(frame(firstByte, payload.length, payload));
    }

    public void sendRaw(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Message receive() throws IOException {
        int first = in.readUnsignedByte();
        int size = in.readUnsignedByte();
        assertThat(first & 0xF0).as("a whole message, without extensions").isEqualTo(FINAL);
        assertThat(size).as("an unmasked frame").isLessThan(128);
        byte[] payload = new byte[size == 127 ? (int) in.readLong() : size == 126 ? in.readUnsignedShort() : size];
        in.readFully(payload);
        return new Message(first & 0x0F, ByteBuffer.wrap(payload));
    }

    /** The bytes on the wire for one write. */
    protected void pack(ByteBuffer written, ByteArrayOutputStream wire) {
        byte[] payload = new byte[written.remaining()];
        written.get(payload);
        wire.writeBytes(frame(FINAL | BINARY, payload.length, payload));
    }

    /** What a reader gets for one message. */
    protected ByteBuffer unpack(ByteBuffer message) {
        return message;
    }

    @Override
    public InputStream getInputStream() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                return fill() ? unread.get() & 0xFF : -1;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                if (!fill()) {
                    return -1;
                }
                int count = Math.min(length, unread.remaining());
                unread.get(bytes, offset, count);
                return count;
            }
        };
    }

    @Override
    public OutputStream getOutputStream() {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                var wire = new ByteArrayOutputStream();
                pack(ByteBuffer.wrap(bytes, offset, length), wire);
                wire.writeTo(socket.getOutputStream());
            }
        };
    }

    /** Says goodbye. */
    @Override
    public void shutdownOutput() {
        send(FINAL | CLOSE, ByteBuffer.allocate(2).putShort((short) 1000).array());
    }

    @Override
    public synchronized void setSoTimeout(int millis) throws SocketException {
        socket.setSoTimeout(millis);
    }

    @Override
    public boolean isClosed() {
        return socket.isClosed();
    }

    @Override
    public synchronized void close() throws IOException {
        socket.close();
    }

    private boolean fill() throws IOException {
        try {
            while (!unread.hasRemaining()) {
                Message message = receive();
                if (message.opcode() == CLOSE) {
                    closeStatus = message.payload().getShort();
                    assertThat(in.read()).as("what follows a goodbye").isEqualTo(-1);
                    return false;
                }
                assertThat(message.opcode()).isEqualTo(BINARY);
                unread = unpack(message.payload());
            }
            return true;
        } catch (EOFException end) {
            return false;
        }
    }
}
