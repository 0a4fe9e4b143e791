package io.pinrelay.session.mqtt.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Pin;
import java.util.Arrays;

/** A PUBLISH packet, read where it lies. Its codec reuses it for the next, so a handler copies what it wants to keep. */
public final class Publication {
    /** Where in its array a packet's body starts. With the topic's length, this leaves room for {@code vw·255·}. */
    static final int START = 5;

    private static final int TOPIC = START + Short.BYTES;
    private static final byte[] NOTHING = {};

    private final Body write = new Body(NOTHING);
    private byte[] bytes = NOTHING;
    private int topicEnd;
    private int packetId;
    private int payload;
    private int end;

    Publication() {}

    /** What its acknowledgement must name, or 0 if it wants none. */
    public int packetId() {
        return packetId;
    }

    public String topic() {
        return new String(bytes, TOPIC, topicEnd - TOPIC, UTF_8);
    }

    public boolean hasTopic(byte[] topic) {
        return Arrays.equals(bytes, TOPIC, topicEnd, topic, 0, topic.length);
    }

    public int topicHash() {
        int hash = 0;
        for (int at = TOPIC; at < topicEnd; at++) {
            hash = 31 * hash + bytes[at];
        }
        return hash;
    }

    public byte[] payload() {
        return Arrays.copyOfRange(bytes, payload, end);
    }

    /** The payload as a write to this pin. Nothing is copied: the pin's address overwrites the topic. */
    public Body asWrite(Pin pin) {
        byte[] address = pin.writePrefix();
        int start = payload - address.length;
        System.arraycopy(address, 0, bytes, start, address.length);
        return write.reset(bytes, start, end - start);
    }

    /** Returns false if the packet is malformed. Its properties say nothing that a relay needs, and are skipped. */
    boolean read(byte[] content, int length, boolean hasId, boolean hasProperties) {
        bytes = content;
        end = START + length;
        if (end < TOPIC) {
            return false;
        }
        topicEnd = TOPIC + shortAt(START);
        payload = hasId ? topicEnd + Short.BYTES : topicEnd;
        if (topicEnd == TOPIC || payload > end) {
            return false;
        }
        packetId = hasId ? shortAt(topicEnd) : 0;
        return hasId == (packetId != 0) && (!hasProperties || skipProperties());
    }

    /** Lets go of an array that was made for one large packet. */
    void forget() {
        bytes = NOTHING;
        write.reset(NOTHING, 0, 0);
    }

    private boolean skipProperties() {
        int length = 0;
        for (int shift = 0; shift <= PacketCodec.LAST_SHIFT && payload < end; shift += 7) {
            byte digit = bytes[payload++];
            length |= (digit & 0x7F) << shift;
            if (digit >= 0) {
                payload += length;
                return payload <= end;
            }
        }
        return false;
    }

    private int shortAt(int at) {
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }
}
