package io.pinrelay.session.mqtt;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttReasonCodes.Disconnect;
import io.netty.handler.codec.mqtt.MqttReasonCodes.PubAck;
import io.netty.handler.codec.mqtt.MqttSubscribeMessage;
import io.netty.handler.codec.mqtt.MqttUnsubscribeMessage;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Inlet;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.login.Login;
import io.pinrelay.session.login.Reception;
import io.pinrelay.session.mqtt.wire.PacketCodec;
import io.pinrelay.session.mqtt.wire.PacketListener;
import io.pinrelay.session.mqtt.wire.Publication;
import io.pinrelay.session.mqtt.wire.Violation;
import org.jspecify.annotations.Nullable;

/**
 * A device's connection, as MQTT packets. It logs the client in and answers each packet, and leaves the meaning of
 * topics to its {@link MqttSession}.
 *
 * <p>A refusal or a DISCONNECT, whatever its code, stops clients such as {@code mosquitto_sub} for good. So one that is
 * to try again is told nothing: its connection just closes.
 */
public final class MqttLink extends Connection implements PacketListener {
    /** Unlike a token alone, a CONNECT may bring a last will. */
    private static final int BODY_BEFORE_LOGIN = 1024;

    private final Sessions sessions;
    private final Reception reception;
    private final PacketCodec codec;
    private @Nullable MqttSession session;

    public MqttLink(Inlet inlet, Loop loop, Sessions sessions, Reception reception) {
        super(inlet, Dialect.MQTT, loop, sessions.settings().messageRate());
        this.sessions = sessions;
        this.reception = reception;
        codec = new PacketCodec(BODY_BEFORE_LOGIN, channel().alloc(), this);
    }

    /** What must be acknowledged cannot be dropped, so past the quota its sender is slowed down instead. */
    @Override
    public void onPublish(Publication publication) {
        loop().traffic().received();
        if (session == null) {
            onViolation(Violation.UNEXPECTED);
        } else if (publication.packetId() != 0) {
            int packetId = publication.packetId();
            spend(1);
            PubAck reason = apply(session, publication);
            if (mustWait()) {
                afterWaiting(() -> acknowledge(packetId, reason));
            } else {
                acknowledge(packetId, reason);
            }
        } else if (isWithinQuota()) {
            apply(session, publication);
        } else if (warningIsDue()) {
            session.diagnose("too many messages: those with QoS 0 are dropped");
        }
    }

    @Override
    public void onPacket(MqttMessage packet, byte[] bytes) {
        loop().traffic().received();
        if (session != null) {
            serve(session, packet);
        } else if (packet instanceof MqttConnectMessage connect) {
            logIn(new Hello(connect), bytes);
        } else {
            onViolation(Violation.UNEXPECTED);
        }
    }

    @Override
    public void onViolation(Violation violation) {
        if (session != null) {
            session.diagnose(violation.reason());
        } else if (violation == Violation.UNKNOWN_VERSION) {
            write(Hello.UNKNOWN_VERSION);
        }
        dismiss(violation.code(), violation == Violation.TOO_LARGE ? Ending.FRAME_TOO_BIG : Ending.BAD_FRAME);
    }

    @Override
    public boolean send(int command, int id, byte[] head, byte[] tail, int offset, int length) {
        return session != null && session.downlink.forward(head, tail, offset, length);
    }

    @Override
    public int maxBody() {
        return Limits.DEVICE_BODY;
    }

    @Override
    protected PacketCodec decoder() {
        return codec;
    }

    @Override
    protected void onEnd(Ending why, long now) {
        if (session != null) {
            session.end(why, now);
        }
    }

    @Nullable
    MqttSession session() {
        return session;
    }

    /** Starts a PUBLISH, and gives the buffer for its payload. Call {@link #published()} afterwards. */
    ByteBuf publish(byte[] topic, int packetId, int payloadLength) {
        ByteBuf out = out();
        codec.writePublishHeader(out, topic, packetId, payloadLength);
        return out;
    }

    void published() {
        added();
        loop().traffic().sent();
    }

    /** Ends the connection of a client that would do no better by trying again. */
    void dismiss(Disconnect reason, Ending why) {
        if (session != null && codec.isVersion5()) {
            write(MqttMessageBuilders.disconnect()
                    .reasonCode(reason.byteValue())
                    .build());
        }
        close(why);
    }

    private void logIn(Hello hello, byte[] bytes) {
        if (hello.wantsOtherAuthentication()) {
            write(Hello.UNKNOWN_AUTHENTICATION);
            close(Ending.NOT_LOGGED_IN);
            return;
        }
        if (!hello.hasKeepAlive()) {
            // Nothing else would tell that it has died. A tunnel's stream has no such option, but its entry's socket
            // has.
            channel().config().setOption(ChannelOption.SO_KEEPALIVE, true);
        }
        String token = hello.token();
        Login login = new Login(
                this,
                bytes,
                fresh -> sessions.tokens().accountOf(token, fresh),
                account -> sessions.enter(this, account, token, (live, device) -> arrive(hello, device)));
        await(() -> reception.admit(login), cause -> {
            if (failed(cause) == Status.INVALID_TOKEN) {
                write(hello.unknownToken());
            }
            close(Ending.NOT_LOGGED_IN);
        });
    }

    private void arrive(Hello hello, LiveDevice device) {
        if (admit(Limits.DEVICE_BODY)) {
            idleLimit(hello.idleMillis());
            session = new MqttSession(this, device, hello);
            write(hello.welcome(session.clientId));
            session.join();
        }
    }

    private void serve(MqttSession current, MqttMessage packet) {
        switch (packet.fixedHeader().messageType()) {
            case PINGREQ -> write(MqttMessage.PINGRESP);
            case PUBACK -> current.downlink.acknowledged();
            case SUBSCRIBE ->
                atTheQuotasPace(() -> {
                    write(current.downlink.subscribe((MqttSubscribeMessage) packet));
                    current.makeUp();
                });
            case UNSUBSCRIBE ->
                atTheQuotasPace(() -> write(current.downlink.unsubscribe((MqttUnsubscribeMessage) packet)));
            case DISCONNECT -> {
                current.goodbye(packet);
                close(Ending.CLOSED_BY_CLIENT);
            }
            default -> onViolation(Violation.UNEXPECTED);
        }
    }

    private PubAck apply(MqttSession current, Publication publication) {
        try {
            return current.apply(publication);
        } catch (RuntimeException e) {
            // The fault is ours. With no acknowledgement, the client sends the message again when it is back.
            failed(e);
            close(Ending.NODE_LEFT);
            return PubAck.UNSPECIFIED_ERROR;
        }
    }

    private void acknowledge(int packetId, PubAck reason) {
        if (!isClosed()) {
            codec.writeAck(out(), packetId, reason);
            added();
        }
    }

    private void atTheQuotasPace(Runnable answer) {
        spend(1);
        if (mustWait()) {
            afterWaiting(answer);
        } else {
            answer.run();
        }
    }

    private void write(MqttMessage packet) {
        if (!isClosed()) {
            codec.write(out(), packet);
            added();
        }
    }
}
