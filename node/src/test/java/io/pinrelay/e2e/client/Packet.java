package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** An MQTT packet: its first byte, and its body in hexadecimal digits. */
public record Packet(int type, String hex) {
    public static final int CONNECT = 0x10;
    public static final int CONNACK = 0x20;
    public static final int PUBLISH = 0x30;
    public static final int PUBLISH_QOS_1 = 0x32;
    public static final int PUBACK = 0x40;
    public static final int SUBSCRIBE = 0x82;
    public static final int SUBACK = 0x90;
    public static final int UNSUBSCRIBE = 0xA2;
    public static final int UNSUBACK = 0xB0;
    public static final int DISCONNECT = 0xE0;
    public static final Packet PINGREQ = new Packet(0xC0, "");
    public static final Packet PINGRESP = new Packet(0xD0, "");

    /** The digits of a text, in which {@code ·} stands for a zero byte. */
    public static String raw(String text) {
        return HexFormat.of().formatHex(text.replace('·', '\0').getBytes(UTF_8));
    }

    /** A text behind its length. */
    public static String string(String text) {
        return twoBytes(raw(text).length() / 2) + raw(text);
    }

    public static String twoBytes(int number) {
        return HexFormat.of().toHexDigits((short) number);
    }

    public static String oneByte(int number) {
        return HexFormat.of().toHexDigits((byte) number);
    }

    public byte[] body() {
        return HexFormat.of().parseHex(hex);
    }

    public byte[] bytes() {
        var bytes = new ByteArrayOutputStream();
        bytes.write(type);
        int rest = hex.length() / 2;
        for (; rest >= 128; rest /= 128) {
            bytes.write(128 + rest % 128);
        }
        bytes.write(rest);
        bytes.writeBytes(body());
        return bytes.toByteArray();
    }
}
