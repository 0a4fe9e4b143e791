package io.pinrelay.session.mqtt;

import static io.netty.handler.codec.mqtt.MqttConnectReturnCode.CONNECTION_ACCEPTED;
import static io.netty.handler.codec.mqtt.MqttConnectReturnCode.CONNECTION_REFUSED_BAD_AUTHENTICATION_METHOD;
import static io.netty.handler.codec.mqtt.MqttConnectReturnCode.CONNECTION_REFUSED_BAD_USERNAME_OR_PASSWORD;
import static io.netty.handler.codec.mqtt.MqttConnectReturnCode.CONNECTION_REFUSED_BAD_USER_NAME_OR_PASSWORD;
import static io.netty.handler.codec.mqtt.MqttConnectReturnCode.CONNECTION_REFUSED_UNACCEPTABLE_PROTOCOL_VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttConnectPayload;
import io.netty.handler.codec.mqtt.MqttConnectReturnCode;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttProperties.IntegerProperty;
import io.netty.handler.codec.mqtt.MqttProperties.StringProperty;
import io.netty.handler.codec.mqtt.MqttVersion;
import io.pinrelay.core.Limits;
import org.jspecify.annotations.Nullable;

/** What a client says in its CONNECT, and the answers to it. */
record Hello(MqttConnectMessage connect) {
    static final MqttMessage UNKNOWN_VERSION = refusal(CONNECTION_REFUSED_UNACCEPTABLE_PROTOCOL_VERSION);
    static final MqttMessage UNKNOWN_AUTHENTICATION = refusal(CONNECTION_REFUSED_BAD_AUTHENTICATION_METHOD);

    /** The password. The user's name, which is {@code device} by custom, adds nothing to it. */
    String token() {
        byte[] password = connect.payload().passwordInBytes();
        return password == null ? "" : new String(password, UTF_8).trim();
    }

    boolean wantsOtherAuthentication() {
        return connect.variableHeader().properties().getProperty(MqttProperties.AUTHENTICATION_METHOD) != null;
    }

    String clientId() {
        return connect.payload().clientIdentifier();
    }

    boolean hasKeepAlive() {
        return connect.variableHeader().keepAliveTimeSeconds() > 0;
    }

    /** One and a half times its keep-alive. With none, it may be silent for ever. */
    long idleMillis() {
        return hasKeepAlive() ? connect.variableHeader().keepAliveTimeSeconds() * 1_500L : Long.MAX_VALUE;
    }

    @Nullable
    Will will() {
        MqttConnectPayload payload = connect.payload();
        return payload.willTopic() == null ? null : new Will(payload.willTopic(), payload.willMessageInBytes());
    }

    int maxPacketSize() {
        return limit(MqttProperties.MAXIMUM_PACKET_SIZE, Integer.MAX_VALUE);
    }

    /** How many messages it takes before it has acknowledged any. */
    int receiveMaximum() {
        return limit(MqttProperties.RECEIVE_MAXIMUM, Downlink.LAST_PACKET_ID);
    }

    /** No session is ever present, which tells a client that wanted one kept to subscribe again. */
    MqttMessage welcome(String assignedId) {
        MqttProperties terms = new MqttProperties();
        terms.add(new IntegerProperty(MqttProperties.SESSION_EXPIRY_INTERVAL, 0));
        terms.add(new IntegerProperty(MqttProperties.MAXIMUM_QOS, 1));
        terms.add(new IntegerProperty(MqttProperties.MAXIMUM_PACKET_SIZE, Limits.DEVICE_BODY));
        terms.add(new IntegerProperty(MqttProperties.SUBSCRIPTION_IDENTIFIER_AVAILABLE, 0));
        terms.add(new IntegerProperty(MqttProperties.SHARED_SUBSCRIPTION_AVAILABLE, 0));
        if (clientId().isEmpty()) {
            terms.add(new StringProperty(MqttProperties.ASSIGNED_CLIENT_IDENTIFIER, assignedId));
        }
        return MqttMessageBuilders.connAck()
                .returnCode(CONNECTION_ACCEPTED)
                .properties(terms)
                .build();
    }

    /** Netty's names for the two codes differ by an underscore. */
    MqttMessage unknownToken() {
        boolean version5 = connect.variableHeader().version() == MqttVersion.MQTT_5.protocolLevel();
        return refusal(
                version5 ? CONNECTION_REFUSED_BAD_USERNAME_OR_PASSWORD : CONNECTION_REFUSED_BAD_USER_NAME_OR_PASSWORD);
    }

    private int limit(int property, int otherwise) {
        return connect.variableHeader().properties().getProperty(property) instanceof IntegerProperty given
                        && given.value() > 0
                ? given.value()
                : otherwise;
    }

    private static MqttMessage refusal(MqttConnectReturnCode code) {
        return MqttMessageBuilders.connAck().returnCode(code).build();
    }
}
