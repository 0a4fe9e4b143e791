package io.pinrelay.session.mqtt;

import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttReasonCodeAndPropertiesVariableHeader;
import io.netty.handler.codec.mqtt.MqttReasonCodes.Disconnect;
import io.netty.handler.codec.mqtt.MqttReasonCodes.PubAck;
import io.pinrelay.core.Texts;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.live.DeviceSync;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Peers;
import io.pinrelay.session.live.Relay;
import io.pinrelay.session.mqtt.wire.Publication;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An MQTT client that has logged in. A device may have several, such as one that publishes and one that listens. */
final class MqttSession {
    /** MQTT has no message ids of the kind that apps are sent. */
    static final int MESSAGE_ID = 1;

    private static final int LONGEST_QUOTED_TOPIC = 80;
    private static final int LONGEST_DIAGNOSIS = 200;

    final MqttLink link;
    final LiveDevice device;
    final String clientId;
    final Downlink downlink;
    private final Uplink uplink;
    private final ValueTopics valueTopics;
    private @Nullable Will will;

    MqttSession(MqttLink link, LiveDevice device, Hello hello) {
        this.link = link;
        this.device = device;
        clientId = hello.clientId().isEmpty() ? UUID.randomUUID().toString() : hello.clientId();
        will = hello.will();
        downlink = new Downlink(link, device, hello);
        uplink = new Uplink(this);
        valueTopics = new ValueTopics(device);
    }

    /** It takes the place of a client with the same id, without the device going offline in between. */
    void join() {
        List<MqttSession> earlier = all();
        device.join(link, MESSAGE_ID, link.origin().client().getHostAddress(), link.now());
        earlier.stream()
                .filter(other -> other.clientId.equals(clientId))
                .forEach(other -> other.link.dismiss(Disconnect.SESSION_TAKEN_OVER, Ending.TOO_MANY_CONNECTIONS));
    }

    /** The device's connected MQTT clients. They share its topics, so an answer to one is there for all. */
    List<MqttSession> all() {
        return Peers.of(device).list().stream()
                .map(peer -> peer instanceof MqttLink other && !other.isClosed() ? other.session() : null)
                .filter(Objects::nonNull)
                .toList();
    }

    PubAck apply(Publication publication) {
        ValueTopics.Known value = valueTopics.find(publication);
        if (value == null) {
            return apply(publication.topic(), publication.payload(), link.now());
        }
        try {
            Relay.fromDevice(device, MESSAGE_ID, publication.asWrite(value.pin), link.now());
            return PubAck.SUCCESS;
        } catch (Refusal refusal) {
            return refuse(value.topic(), refusal);
        }
    }

    /** A new subscription may be the one that a timer's write has waited for. */
    void makeUp() {
        DeviceSync.makeUp(device, link, link.now());
    }

    /** Tells this client what it did wrong, and those of the device's others that have subscribed to it. */
    void diagnose(String text) {
        all().forEach(each -> each.downlink.diagnosis(Texts.cut(text, LONGEST_DIAGNOSIS), each.equals(this)));
    }

    /** A DISCONNECT withdraws the will, unless it gives a reason. */
    void goodbye(MqttMessage disconnect) {
        if (!(disconnect.variableHeader() instanceof MqttReasonCodeAndPropertiesVariableHeader given)
                || given.reasonCode() == Disconnect.NORMAL_DISCONNECT.byteValue()) {
            will = null;
        }
    }

    void end(Ending why, long now) {
        Will last = will;
        try {
            // A device is often back before its old connection is missed. The will would then be a false alarm.
            if (last != null
                    && Will.isDue(why)
                    && !link.isSuspended()
                    && all().stream().noneMatch(other -> last.saysTheSameAs(other.will))) {
                apply(last.topic, last.payload, now);
            }
        } finally {
            device.leave(link, why, now);
        }
    }

    private PubAck apply(String topic, byte[] payload, long now) {
        try {
            uplink.apply(topic, payload, now);
            return PubAck.SUCCESS;
        } catch (Refusal refusal) {
            return refuse(topic, refusal);
        }
    }

    private PubAck refuse(String topic, Refusal refusal) {
        diagnose(Texts.cut(topic, LONGEST_QUOTED_TOPIC) + ": " + refusal.getMessage());
        return switch (refusal.kind()) {
            case INVALID -> PubAck.PAYLOAD_FORMAT_INVALID;
            case MISSING -> PubAck.TOPIC_NAME_INVALID;
            case LIMIT -> PubAck.QUOTA_EXCEEDED;
            case FORBIDDEN, UNAUTHENTICATED -> PubAck.NOT_AUTHORIZED;
            case CONFLICT, UNAVAILABLE -> PubAck.UNSPECIFIED_ERROR;
        };
    }
}
