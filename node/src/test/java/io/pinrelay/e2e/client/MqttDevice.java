package io.pinrelay.e2e.client;

import static io.pinrelay.e2e.client.Packet.oneByte;
import static io.pinrelay.e2e.client.Packet.raw;
import static io.pinrelay.e2e.client.Packet.string;
import static io.pinrelay.e2e.client.Packet.twoBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * A blocking MQTT client that shares no code with the product's codec. A message reads {@code topic payload}, and
 * {@code ·} stands for a zero byte.
 */
public final class MqttDevice implements AutoCloseable {
    public static final int V3 = 4;
    public static final int V5 = 5;

    private final Socket socket;
    private final DataInputStream in;
    private final int version;
    private String clientId = "";
    private int keepAliveSeconds;
    private String connectProperties = "";
    private String will = "";
    private int lastId;

    public MqttDevice(Socket socket) {
        this(socket, V3);
    }

    public MqttDevice(Socket socket, int version) {
        this.socket = socket;
        this.version = version;
        try {
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public MqttDevice withId(String id) {
        clientId = id;
        return this;
    }

    public MqttDevice withKeepAlive(int seconds) {
        keepAliveSeconds = seconds;
        return this;
    }

    public MqttDevice withProperties(String hex) {
        connectProperties = hex;
        return this;
    }

    public MqttDevice withWill(String topic, String payload) {
        will = properties("") + string(topic) + string(payload);
        return this;
    }

    public MqttDevice login(String token) {
        send(connect(token));
        Packet answer = receive();
        assertThat(answer.type()).isEqualTo(Packet.CONNACK);
        assertThat(answer.hex()).startsWith("0000");
        return this;
    }

    /** Subscribes with QoS 0, which must be granted. */
    public MqttDevice subscribe(String filter) {
        assertThat(subscribe(filter, 0)).isZero();
        return this;
    }

    /** Returns the QoS that was granted, or the code of the refusal. */
    public int subscribe(String filter, int qos) {
        String id = twoBytes(nextId());
        send(new Packet(Packet.SUBSCRIBE, id + properties("") + string(filter) + oneByte(qos)));
        return codeIn(Packet.SUBACK, id + properties(""));
    }

    /** Returns the reason code, which is 0 before version 5. */
    public int unsubscribe(String filter) {
        String id = twoBytes(nextId());
        send(new Packet(Packet.UNSUBSCRIBE, id + properties("") + string(filter)));
        return codeIn(Packet.UNSUBACK, id + properties(""));
    }

    /** Publishes with QoS 1. The next packet must acknowledge it. */
    public void publish(String topic, String payload) {
        int id = nextId();
        send(message(id, topic, payload));
        expectAck(id, 0);
    }

    /** As {@link #publish}, but returns false if the connection is closed before the acknowledgement. */
    public boolean tryPublish(String topic, String payload) {
        int id = nextId();
        try {
            send(message(id, topic, payload));
        } catch (UncheckedIOException reset) {
            return false;
        }
        Optional<Packet> answer = next();
        answer.ifPresent(ack -> assertThat(ack).isEqualTo(new Packet(Packet.PUBACK, twoBytes(id))));
        return answer.isPresent();
    }

    /** Publishes with QoS 0, and returns the messages that it causes. */
    public List<String> ask(String topic, String payload) {
        send(message(0, topic, payload));
        return drain();
    }

    public void expectAck(int id, int code) {
        assertThat(codeIn(Packet.PUBACK, twoBytes(id))).isEqualTo(code);
    }

    public void expect(String topic, String payload) {
        assertThat(text(receive())).isEqualTo(topic + " " + payload);
    }

    /** Pings, and returns the messages that arrive before the answer. */
    public List<String> drain() {
        return drainPackets().stream().map(this::text).toList();
    }

    public List<Packet> drainPackets() {
        send(Packet.PINGREQ);
        var packets = new ArrayList<Packet>();
        for (Packet packet = receive(); !packet.equals(Packet.PINGRESP); packet = receive()) {
            packets.add(packet);
        }
        return packets;
    }

    /** Proves that nothing is waiting, and that the node has handled all that this client sent. */
    public void expectNothing() {
        assertThat(drainPackets()).as("unexpected packets").isEmpty();
    }

    /** Says goodbye, and waits until the node has closed the connection. */
    public void disconnect() {
        send(new Packet(Packet.DISCONNECT, ""));
        assertThat(untilClosed()).isEmpty();
    }

    public Packet connect(String token) {
        int flags = will.isEmpty() ? 0xC2 : 0xC6;
        String header = string("MQTT") + oneByte(version) + oneByte(flags) + twoBytes(keepAliveSeconds);
        return new Packet(
                Packet.CONNECT,
                header + properties(connectProperties) + string(clientId) + will + string("device") + string(token));
    }

    /** With QoS 0 for the id 0, else with QoS 1. */
    public Packet message(int id, String topic, String payload) {
        return new Packet(
                id == 0 ? Packet.PUBLISH : Packet.PUBLISH_QOS_1,
                string(topic) + (id == 0 ? "" : twoBytes(id)) + properties("") + raw(payload));
    }

    /** A message with QoS 0, as {@code topic payload}. */
    public String text(Packet message) {
        assertThat(message.type()).as("the type of %s", message).isEqualTo(Packet.PUBLISH);
        byte[] body = message.body();
        int topicEnd = 2 + ByteBuffer.wrap(body).getShort();
        int payload = topicEnd + properties("").length() / 2;
        return new String(body, 2, topicEnd - 2, UTF_8) + " "
                + new String(body, payload, body.length - payload, UTF_8).replace('\0', '·');
    }

    /** Sends the packets in one write. */
    public void send(Packet... packets) {
        var bytes = new ByteArrayOutputStream();
        List.of(packets).forEach(packet -> bytes.writeBytes(packet.bytes()));
        sendBytes(bytes.toByteArray());
    }

    public void sendBytes(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Packet receive() {
        return next().orElseThrow(() -> new AssertionError("Expected a packet, but the connection was closed"));
    }

    public List<Packet> untilClosed() {
        var packets = new ArrayList<Packet>();
        for (Optional<Packet> packet = next(); packet.isPresent(); packet = next()) {
            packets.add(packet.get());
        }
        return packets;
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String properties(String hex) {
        return version == V5 ? oneByte(hex.length() / 2) + hex : "";
    }

    /** The byte with which the next packet ends after this start, or 0 if it has none. */
    private int codeIn(int type, String start) {
        Packet answer = receive();
        assertThat(answer.type()).as("the type of %s", answer).isEqualTo(type);
        assertThat(answer.hex()).matches(start + "(..)?");
        return Integer.parseInt("0" + answer.hex().substring(start.length()), 16);
    }

    private int nextId() {
        lastId = lastId % 0xFFFF + 1;
        return lastId;
    }

    private Optional<Packet> next() {
        try {
            int type = in.readUnsignedByte();
            int length = 0;
            for (int weight = 1, digit = 128; digit >= 128; weight *= 128) {
                digit = in.readUnsignedByte();
                length += digit % 128 * weight;
            }
            byte[] body = new byte[length];
            in.readFully(body);
            return Optional.of(new Packet(type, HexFormat.of().formatHex(body)));
        } catch (SocketTimeoutException e) {
            throw new AssertionError("The connection is open, but nothing arrived", e);
        } catch (IOException endOrReset) {
            close();
            return Optional.empty();
        }
    }
}
