package io.pinrelay.session.mqtt.wire;

import io.netty.handler.codec.mqtt.MqttReasonCodes.Disconnect;

/** What a client can do to the protocol that ends its connection. */
public enum Violation {
    MALFORMED(Disconnect.MALFORMED_PACKET, "a packet is malformed"),
    TOO_LARGE(Disconnect.PACKET_TOO_LARGE, "a packet is too large"),
    UNEXPECTED(Disconnect.PROTOCOL_ERROR, "a packet is out of place"),
    UNKNOWN_VERSION(Disconnect.PROTOCOL_ERROR, "this version of MQTT is not supported"),
    QOS_2(Disconnect.QOS_NOT_SUPPORTED, "QoS 2 is not supported");

    private final Disconnect code;
    private final String reason;

    Violation(Disconnect code, String reason) {
        this.code = code;
        this.reason = reason;
    }

    public Disconnect code() {
        return code;
    }

    public String reason() {
        return reason;
    }
}
