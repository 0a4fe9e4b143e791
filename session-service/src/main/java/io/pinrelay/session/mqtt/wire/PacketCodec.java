package io.pinrelay.session.mqtt.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttDecoder;
import io.netty.handler.codec.mqtt.MqttEncoder;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttReasonCodes.PubAck;
import io.netty.handler.codec.mqtt.MqttSubscribePayload;
import io.netty.handler.codec.mqtt.MqttUnacceptableProtocolVersionException;
import io.netty.handler.codec.mqtt.MqttUnsubscribePayload;
import io.netty.handler.codec.mqtt.MqttVersion;
import io.pinrelay.protocol.StreamDecoder;

/**
 * One client's MQTT packets, both ways. Netty's codec reads and writes them, but for those that carry or acknowledge a
 * value: it would make several objects of each, and a relayed value allocates nothing.
 */
public final class PacketCodec extends StreamDecoder {
    /** A length has up to four digits of seven bits, the lowest first. A digit's eighth bit says that more follow. */
    static final int LAST_SHIFT = 21;

    private static final int PUBLISH = 0x30;
    private static final int PUBACK = 0x40;

    private final PacketListener listener;
    private final Publication publication = new Publication();

    /** Outside the connection's pipeline, where it would read on while the connection waits. */
    private final EmbeddedChannel netty =
            new EmbeddedChannel(new MqttDecoder(Integer.MAX_VALUE, Integer.MAX_VALUE), MqttEncoder.INSTANCE);

    private boolean version5;

    public PacketCodec(int maxBody, ByteBufAllocator allocator, PacketListener listener) {
        super(maxBody, allocator);
        this.listener = listener;
        netty.config().setAllocator(allocator);
    }

    /** Whether the client's CONNECT named MQTT 5. */
    public boolean isVersion5() {
        return version5;
    }

    public void write(ByteBuf out, MqttMessage packet) {
        netty.writeOutbound(packet);
        ByteBuf encoded = netty.readOutbound();
        out.writeBytes(encoded);
        encoded.release();
    }

    /** Before version 5 an acknowledgement has no reason. */
    public void writeAck(ByteBuf out, int packetId, PubAck reason) {
        if (version5 && reason != PubAck.SUCCESS) {
            out.writeInt(PUBACK << 24 | 3 << 16 | packetId).writeByte(reason.byteValue());
        } else {
            out.writeInt(PUBACK << 24 | 2 << 16 | packetId);
        }
    }

    /** How many bytes a whole PUBLISH has. Its packet id is 0 for QoS 0. */
    public int publishSize(byte[] topic, int packetId, int payloadLength) {
        int length = bodyLength(topic, packetId, payloadLength);
        int digits = (Integer.SIZE - Integer.numberOfLeadingZeros(length) + 6) / 7;
        return 1 + digits + length;
    }

    /** Writes a PUBLISH up to its payload. */
    public void writePublishHeader(ByteBuf out, byte[] topic, int packetId, int payloadLength) {
        out.writeByte(packetId == 0 ? PUBLISH : PUBLISH | 1 << 1);
        for (int rest = bodyLength(topic, packetId, payloadLength); rest > 0; rest >>= 7) {
            out.writeByte(rest > 0x7F ? rest | 0x80 : rest);
        }
        out.writeShort(topic.length).writeBytes(topic);
        if (packetId != 0) {
            out.writeShort(packetId);
        }
        if (version5) {
            // No properties.
            out.writeByte(0);
        }
    }

    @Override
    protected boolean decodeFrame(ByteBuf bytes, byte[] scratch) {
        int start = bytes.readerIndex();
        int body = start + 1;
        int length = 0;
        for (int shift = 0, digit = -1; digit < 0; shift += 7) {
            if (shift > LAST_SHIFT) {
                return fail(Violation.MALFORMED);
            }
            if (body >= bytes.writerIndex()) {
                return false;
            }
            digit = bytes.getByte(body++);
            length |= (digit & 0x7F) << shift;
        }
        if (length > maxBody()) {
            return fail(Violation.TOO_LARGE);
        }
        if (length > bytes.writerIndex() - body) {
            return false;
        }
        bytes.readerIndex(body + length);
        int typeAndFlags = bytes.getByte(start);
        if ((typeAndFlags & 0xF0) != PUBLISH) {
            return decodeOther(ByteBufUtil.getBytes(bytes, start, body + length - start));
        }
        byte[] content = Publication.START + length <= scratch.length ? scratch : new byte[Publication.START + length];
        bytes.getBytes(body, content, Publication.START, length);
        return decodePublish(typeAndFlags >> 1 & 3, content, length);
    }

    private boolean decodePublish(int qos, byte[] content, int length) {
        if (qos > 1) {
            return fail(qos == 2 ? Violation.QOS_2 : Violation.MALFORMED);
        }
        if (!publication.read(content, length, qos == 1, version5)) {
            return fail(Violation.MALFORMED);
        }
        listener.onPublish(publication);
        publication.forget();
        return true;
    }

    private boolean decodeOther(byte[] bytes) {
        netty.writeInbound(Unpooled.wrappedBuffer(bytes));
        // There is none if a field reaches past the packet's end.
        MqttMessage packet = netty.readInbound();
        if (packet == null || packet.decoderResult().isFailure() || namesNoFilter(packet)) {
            boolean unknownVersion = packet != null
                    && packet.decoderResult().cause() instanceof MqttUnacceptableProtocolVersionException;
            return fail(unknownVersion ? Violation.UNKNOWN_VERSION : Violation.MALFORMED);
        }
        if (packet instanceof MqttConnectMessage connect) {
            version5 = connect.variableHeader().version() == MqttVersion.MQTT_5.protocolLevel();
        }
        listener.onPacket(packet, bytes);
        return true;
    }

    private static boolean namesNoFilter(MqttMessage packet) {
        return (packet.payload() instanceof MqttSubscribePayload wishes
                        && wishes.topicSubscriptions().isEmpty())
                || (packet.payload() instanceof MqttUnsubscribePayload ends
                        && ends.topics().isEmpty());
    }

    private int bodyLength(byte[] topic, int packetId, int payloadLength) {
        return Short.BYTES + topic.length + (packetId == 0 ? 0 : Short.BYTES) + (version5 ? 1 : 0) + payloadLength;
    }

    private boolean fail(Violation violation) {
        close();
        listener.onViolation(violation);
        return false;
    }
}
