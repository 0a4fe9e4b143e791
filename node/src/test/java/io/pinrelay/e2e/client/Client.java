package io.pinrelay.e2e.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A blocking connection for tests that read as conversations. It shares no code with the product's codec. */
public abstract sealed class Client implements AutoCloseable permits App, Device {
    private static final int PING = 6;

    private final Socket socket;
    private final DataInputStream in;
    private final boolean longHeader;

    /** Ids that the client picks itself stay clear of the small ones that tests spell out. */
    private int lastId = 10_000;

    Client(Socket socket, boolean longHeader) {
        this.socket = socket;
        this.longHeader = longHeader;
        try {
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void send(int command, int id, String body) {
        send(Frame.of(command, id, body));
    }

    /** Sends the frames in one write. */
    public void send(Frame... frames) {
        sendBytes(encode(frames));
    }

    public void sendBytes(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public byte[] encode(Frame... frames) {
        var bytes = new ByteArrayOutputStream();
        for (Frame frame : frames) {
            int length = frame.command() == 0 ? frame.status() : frame.bytes().length;
            bytes.writeBytes(header(frame.command(), frame.id(), length));
            bytes.writeBytes(frame.bytes());
        }
        return bytes.toByteArray();
    }

    public byte[] header(int command, int id, int length) {
        var header = ByteBuffer.allocate(longHeader ? 7 : 5).put((byte) command).putShort((short) id);
        return (longHeader ? header.putInt(length) : header.putShort((short) length)).array();
    }

    public Frame receive() {
        return next().orElseThrow(() -> new AssertionError("Expected a frame, but the connection was closed"));
    }

    public void expect(Frame frame) {
        assertThat(receive()).isEqualTo(frame);
    }

    public void expect(int command, int id, String body) {
        expect(Frame.of(command, id, body));
    }

    public void expectStatus(int id, int status) {
        expect(Frame.response(id, status));
    }

    /**
     * Proves that nothing is waiting, and that the node has handled all that this client sent. To prove that another
     * client's frame caused nothing here, call this on the sender first.
     */
    public void expectNothing() {
        assertThat(drain()).as("unexpected frames").isEmpty();
    }

    /** Pings, and returns what arrives before the answer. */
    public List<Frame> drain() {
        int id = nextId();
        send(PING, id, "");
        var frames = new ArrayList<Frame>();
        for (Frame frame = receive(); !frame.equals(Frame.response(id, 200)); frame = receive()) {
            frames.add(frame);
        }
        return frames;
    }

    public void expectClosed() {
        assertThat(untilClosed()).as("frames before the close").isEmpty();
    }

    public List<Frame> untilClosed() {
        var frames = new ArrayList<Frame>();
        for (Optional<Frame> frame = next(); frame.isPresent(); frame = next()) {
            frames.add(frame.get());
        }
        return frames;
    }

    /** Sends a request under a fresh id. The next frame must be its reply. */
    public Frame request(int command, String body) {
        int id = nextId();
        send(command, id, body);
        Frame reply = receive();
        assertThat(reply.id()).as("the id of %s", reply).isEqualTo(id);
        return reply;
    }

    /** Sends a request that must be answered with this status. */
    public void request(int command, String body, int status) {
        Frame reply = request(command, body);
        assertThat(reply)
                .as("the reply to %s", Frame.of(command, reply.id(), body))
                .isEqualTo(Frame.response(reply.id(), status));
    }

    public void ok(int command, String body) {
        request(command, body, 200);
    }

    /** Sends a request that must be answered with a body. */
    public Frame ask(int command, String body) {
        Frame reply = request(command, body);
        assertThat(reply.command()).as("the command of %s", reply).isEqualTo(command);
        return reply;
    }

    /** Leaves, and waits until the node has closed its side too. Returns what had not been read. */
    public List<Frame> hangUp() {
        try (socket) {
            socket.shutdownOutput();
            return untilClosed();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isOpen() {
        return !socket.isClosed();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The bodies of frames that must all have this command and id. */
    static List<String> bodies(List<Frame> frames, int command, int id) {
        frames.forEach(frame -> assertThat(frame).isEqualTo(Frame.of(command, id, frame.bytes())));
        return frames.stream().map(Frame::text).toList();
    }

    private int nextId() {
        lastId = lastId == 60_000 ? 10_001 : lastId + 1;
        return lastId;
    }

    private Optional<Frame> next() {
        try {
            int command = in.readUnsignedByte();
            int id = in.readUnsignedShort();
            int length = longHeader ? in.readInt() : in.readUnsignedShort();
            if (command == 0) {
                return Optional.of(Frame.response(id, length));
            }
            byte[] body = new byte[length];
            in.readFully(body);
            return Optional.of(Frame.of(command, id, body));
        } catch (SocketTimeoutException e) {
            throw new AssertionError("The connection is open, but nothing arrived", e);
        } catch (IOException endOrReset) {
            close();
            return Optional.empty();
        }
    }
}
