package io.pinrelay.session.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttMessageIdVariableHeader;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttReasonCodes.SubAck;
import io.netty.handler.codec.mqtt.MqttReasonCodes.UnsubAck;
import io.netty.handler.codec.mqtt.MqttSubAckMessage;
import io.netty.handler.codec.mqtt.MqttSubAckPayload;
import io.netty.handler.codec.mqtt.MqttSubscribeMessage;
import io.netty.handler.codec.mqtt.MqttUnsubscribeMessage;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.live.LiveDevice;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What one client is sent, by its subscriptions and within the limits that it has named. */
final class Downlink {
    static final int LAST_PACKET_ID = 0xFFFF;

    private static final String VALUES = "downlink/ds/";
    private static final String TIME = "downlink/utc/all/json";
    private static final String DIAGNOSIS = "downlink/diag";
    private static final byte[] NOTHING = {};

    private static final class Route {
        final byte[] topic;
        final int qos;

        Route(String topic, int qos) {
            this.topic = topic.getBytes(UTF_8);
            this.qos = qos;
        }
    }

    private final MqttLink link;
    private final LiveDevice device;
    private final int maxPacketSize;
    private final int receiveMaximum;
    private final Subscriptions subscriptions = new Subscriptions();
    private final Body cursor = new Body(NOTHING);

    /** Kept so that a value allocates nothing. They hold for one version of the dashboard and of the subscriptions. */
    private final Map<Pin, Route> routes = new HashMap<>();

    private Dashboard routed;
    private int bufferSize = Integer.MAX_VALUE;
    private int lastPacketId;
    private int unacknowledged;

    Downlink(MqttLink link, LiveDevice device, Hello hello) {
        this.link = link;
        this.device = device;
        maxPacketSize = hello.maxPacketSize();
        receiveMaximum = hello.receiveMaximum();
        routed = device.dashboard().model();
    }

    MqttMessage subscribe(MqttSubscribeMessage request) {
        routes.clear();
        SubAck[] codes = request.payload().topicSubscriptions().stream()
                .map(wish -> subscriptions.add(wish.topicFilter(), wish.qualityOfService()))
                // Before version 5 there is one code for all refusals.
                .map(code -> code.byteValue() >= 0 || link.decoder().isVersion5() ? code : SubAck.UNSPECIFIED_ERROR)
                .toArray(SubAck[]::new);
        return new MqttSubAckMessage(
                new MqttFixedHeader(MqttMessageType.SUBACK, false, MqttQoS.AT_MOST_ONCE, false, 0),
                MqttMessageIdVariableHeader.from(request.variableHeader().messageId()),
                new MqttSubAckPayload(codes));
    }

    MqttMessage unsubscribe(MqttUnsubscribeMessage request) {
        routes.clear();
        var answer =
                MqttMessageBuilders.unsubAck().packetId(request.variableHeader().messageId());
        for (String filter : request.payload().topics()) {
            UnsubAck code = subscriptions.remove(filter) ? UnsubAck.SUCCESS : UnsubAck.NO_SUBSCRIPTION_EXISTED;
            if (link.decoder().isVersion5()) {
                answer.addReasonCode(code.byteValue());
            }
        }
        return answer.build();
    }

    /** The largest packet that the device has room for, unless it is 0. */
    void bufferSize(int bytes) {
        bufferSize = bytes > 0 ? bytes : Integer.MAX_VALUE;
    }

    void acknowledged() {
        unacknowledged = Math.max(0, unacknowledged - 1);
    }

    /**
     * Publishes a body of the Blynk protocol if it is a write: polls, pin modes and news of apps have no topic. The
     * pin's address is all in the head, or there is no head. Returns whether the client was sent it.
     */
    boolean forward(byte[] head, byte[] tail, int offset, int length) {
        boolean headless = head.length == 0;
        Body body = headless ? cursor.reset(tail, offset, length) : cursor.reset(head, 0, head.length);
        boolean sent = body.isWrite() && publish(routeOf(body.pin()), body, tail, offset, headless ? 0 : length);
        cursor.reset(NOTHING, 0, 0);
        return sent;
    }

    void time(String json) {
        publish(route(TIME), Body.of(json), NOTHING, 0, 0);
    }

    /** @param own whether it is about this very client, which gets it even without a subscription */
    void diagnosis(String text, boolean own) {
        if (own || subscriptions.qosOf(DIAGNOSIS) != Subscriptions.NONE) {
            publish(new Route(DIAGNOSIS, 0), Body.of(text), NOTHING, 0, 0);
        }
    }

    /** A client that is behind with its acknowledgements gets QoS 0, so nothing waits here and all stays in order. */
    private boolean publish(Route route, Body start, byte[] rest, int offset, int length) {
        int packetId = route.qos == 1 && unacknowledged < receiveMaximum ? lastPacketId % LAST_PACKET_ID + 1 : 0;
        int payloadLength = start.remaining() + length;
        int size = link.decoder().publishSize(route.topic, packetId, payloadLength);
        if (route.qos == Subscriptions.NONE || size > Math.min(maxPacketSize, bufferSize) || link.isClosed()) {
            return false;
        }
        if (packetId != 0) {
            lastPacketId = packetId;
            unacknowledged++;
        }
        link.publish(route.topic, packetId, payloadLength)
                .writeBytes(start.array(), start.position(), start.remaining())
                .writeBytes(rest, offset, length);
        link.published();
        return true;
    }

    @SuppressWarnings("ReferenceEquality")
    private Route routeOf(Pin pin) {
        if (device.dashboard().model() != routed) {
            routed = device.dashboard().model();
            routes.clear();
        }
        Route route = routes.get(pin);
        if (route == null) {
            route = findRoute(pin);
            routes.put(pin, route);
        }
        return route;
    }

    /**
     * A pin goes by the first of its names that the client has subscribed to, so that to name it does not cut off a
     * subscriber of {@code V1}. A dimmed digital pin is written as the analog one, but its owner knows it as digital.
     */
    private Route findRoute(Pin written) {
        Pin digital = Pin.of(Pin.Type.DIGITAL, written.number());
        Pin shown = device.keeper(digital) == written ? digital : written;
        return Stream.of(device.model().nameOf(shown), device.model().nameOf(written), shown, written)
                .map(name -> route(VALUES + name))
                .filter(route -> route.qos != Subscriptions.NONE)
                .findFirst()
                .orElse(new Route("", Subscriptions.NONE));
    }

    private Route route(String topic) {
        return new Route(topic, subscriptions.qosOf(topic));
    }
}
