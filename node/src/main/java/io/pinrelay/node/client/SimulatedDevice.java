package io.pinrelay.node.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pinrelay.node.Failures;
import io.pinrelay.node.client.Link.Frame;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Framing;
import io.pinrelay.protocol.Status;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetSocket;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A board with a thermometer on V0 and a hygrometer on V1. It lives on one event loop, and reconnects as firmware does. */
final class SimulatedDevice {
    private static final int HEARTBEAT_SECONDS = 10;

    interface Observer {
        void online();

        void offline(String reason, boolean wasOnline);

        void sent(String temperature, String humidity);

        void received(String message);

        void unknownToken();
    }

    private final Vertx vertx;
    private final Server server;
    private final String token;
    private final Observer observer;
    private double temperature = 18 + random(8);
    private double humidity = 40 + random(20);
    private @Nullable Link link;
    private @Nullable Server redirectedTo;
    private String closeReason = "";
    private boolean online;
    private boolean heard;
    private boolean rejected;

    SimulatedDevice(Vertx vertx, Server server, String token, Observer observer) {
        this.vertx = vertx;
        this.server = server;
        this.token = token;
        this.observer = observer;
    }

    void start(long intervalMillis) {
        connect();
        vertx.setPeriodic(ThreadLocalRandom.current().nextLong(intervalMillis), intervalMillis, timer -> measure());
        vertx.setPeriodic(HEARTBEAT_SECONDS * 1000L, timer -> beat());
    }

    private void connect() {
        Server next = requireNonNullElse(redirectedTo, server);
        redirectedTo = null;
        next.connect().onComplete(this::logIn, failure -> lost(Failures.reason(failure)));
    }

    private void logIn(NetSocket socket) {
        closeReason = "the connection closed";
        heard = true;
        link = new Link(socket, Framing.DEVICE, this::receive, () -> lost(closeReason));
        link.send(Command.DEVICE_LOGIN, token);
    }

    private void receive(Frame frame) {
        heard = true;
        if (frame.command() == Command.REDIRECT) {
            String[] target = new String(frame.body(), UTF_8).split("\0", -1);
            redirectedTo = server.at(target[0], Integer.parseInt(target[1]));
            hangUp("redirected to " + redirectedTo);
        } else if (frame.command() != Command.RESPONSE) {
            observer.received(new String(frame.body(), UTF_8).replace('\0', ' ').replaceAll("\\p{Cc}", "?"));
        } else if (!online) {
            onLoginReply(frame);
        } else if (!frame.is(Status.OK)) {
            observer.received("status " + frame.status());
        }
    }

    private void onLoginReply(Frame reply) {
        if (reply.is(Status.OK)) {
            online = true;
            observer.online();
            send(
                    Command.INTERNAL,
                    "h-beat",
                    Integer.toString(HEARTBEAT_SECONDS),
                    "buff-in",
                    "4096",
                    "dev",
                    "Simulator");
        } else {
            rejected = reply.is(Status.INVALID_TOKEN);
            hangUp("the login got status " + reply.status());
        }
    }

    /** A random walk that is drawn back to room climate. */
    private void measure() {
        temperature += random(0.4) - 0.2 + (22 - temperature) / 100;
        humidity += random(1) - 0.5 + (50 - humidity) / 100;
        if (online && link != null && !link.isCongested()) {
            String degrees = String.format(Locale.ROOT, "%.1f", temperature);
            String percent = Long.toString(Math.round(humidity));
            send(Command.WRITE, "vw", "0", degrees);
            send(Command.WRITE, "vw", "1", percent);
            observer.sent(degrees, percent);
        }
    }

    private void beat() {
        if (!heard) {
            hangUp("the node does not answer");
        } else if (online) {
            send(Command.PING);
        }
        heard = false;
    }

    private void send(int command, String... fields) {
        if (link != null) {
            link.send(command, fields);
        }
    }

    private void hangUp(String reason) {
        if (link != null) {
            closeReason = reason;
            link.close();
        }
    }

    private void lost(String reason) {
        link = null;
        if (rejected) {
            observer.unknownToken();
            return;
        }
        if (online || redirectedTo == null) {
            observer.offline(reason, online);
        }
        online = false;
        vertx.setTimer(redirectedTo == null ? 1000 + (long) random(2000) : 1, timer -> connect());
    }

    private static double random(double bound) {
        return ThreadLocalRandom.current().nextDouble(bound);
    }
}
