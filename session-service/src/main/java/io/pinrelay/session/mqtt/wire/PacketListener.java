package io.pinrelay.session.mqtt.wire;

import io.netty.handler.codec.mqtt.MqttMessage;

/** Takes what a {@link PacketCodec} finds. */
public interface PacketListener {
    /** The publication is valid only during the call. */
    void onPublish(Publication publication);

    /** Any other packet, with the bytes that it came as. */
    void onPacket(MqttMessage packet, byte[] bytes);

    /** Nothing more is decoded. */
    void onViolation(Violation violation);
}
