package io.pinrelay.cluster.rig;

import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.protocol.Pin;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A device in a {@link Crowd}, whose event loop owns it. It follows redirects, and when it loses its connection it dials
 * the next entry at once.
 */
public final class Board {
    static final Pin PIN = Pin.named("V0");

    private static final int HEADER = 5;
    private static final int LOGIN_ID = 1;
    private static final int PING_ID = 4;
    private static final int PAUSE_AFTER_FAILURE_MILLIS = 20;

    /**
     * What a board has lived through. Its readings are 1, 2, 3 and so on.
     *
     * @param doubtful the readings whose connection ended before they were acknowledged
     * @param longestAway from a reading that got no answer, or else from the close, to the next login
     * @param refusals the statuses other than 200 that it got
     */
    public record Diary(
            Fleet.Unit unit,
            boolean online,
            int logins,
            long sent,
            long acknowledged,
            List<Long> doubtful,
            Duration longestAway,
            List<Integer> refusals) {}

    private final Vertx vertx;
    private final NetClient client;
    private final Fleet.Unit unit;
    private final List<Endpoint> entries;
    private final List<Long> doubtful = new ArrayList<>();
    private final List<Integer> refusals = new ArrayList<>();
    private NetSocket socket;
    private Frame redirect;
    private int dials;
    private int logins;
    private boolean online;
    private boolean awaitingAnswer;
    private boolean retired;
    private long sent;
    private long acknowledged;
    private long awaySince;
    private long longestAway;

    Board(Vertx vertx, NetClient client, Fleet.Unit unit, List<Endpoint> entries) {
        this.vertx = vertx;
        this.client = client;
        this.unit = unit;
        this.entries = entries;
    }

    void dial() {
        if (retired) {
            return;
        }
        Endpoint entry = entries.get(dials % entries.size());
        if (redirect == null) {
            dials++;
        } else {
            String[] target = redirect.text().split("·", 2);
            entry = new Endpoint(target[0], Integer.parseInt(target[1]), 0);
            redirect = null;
        }
        client.connect(entry.plainPort(), entry.host()).onComplete(this::logIn, refused -> dialSoon());
    }

    /** The ping's answer shows that the node has read the reading before it. */
    void sendReading() {
        if (online && !awaitingAnswer) {
            awaitingAnswer = true;
            awaySince = System.nanoTime();
            socket.write(frame(20, 3, "vw·0·" + ++sent).appendBuffer(frame(6, PING_ID, "")));
        }
    }

    void retire() {
        retired = true;
    }

    boolean isSettled() {
        return online && !awaitingAnswer;
    }

    Diary diary() {
        return new Diary(
                unit,
                online,
                logins,
                sent,
                acknowledged,
                List.copyOf(doubtful),
                Duration.ofNanos(longestAway),
                List.copyOf(refusals));
    }

    private void logIn(NetSocket connected) {
        socket = connected;
        RecordParser parser = RecordParser.newFixed(HEADER);
        expectHeader(parser);
        socket.handler(parser).exceptionHandler(reset -> {}).closeHandler(closed -> onClose());
        socket.write(frame(29, LOGIN_ID, unit.token()));
    }

    private void expectHeader(RecordParser parser) {
        parser.fixedSizeMode(HEADER);
        parser.handler(header -> {
            int command = header.getUnsignedByte(0);
            int id = header.getUnsignedShort(1);
            int length = header.getUnsignedShort(3);
            if (command == 0) {
                onStatus(id, length);
            } else if (length > 0) {
                parser.fixedSizeMode(length);
                parser.handler(body -> {
                    expectHeader(parser);
                    if (command == 41) {
                        redirect = Frame.of(command, id, body.getBytes());
                        socket.close();
                    }
                });
            }
        });
    }

    private void onStatus(int id, int status) {
        if (status != 200) {
            refusals.add(status);
            socket.close();
        } else if (id == LOGIN_ID) {
            online = true;
            if (logins++ > 0) {
                longestAway = Math.max(longestAway, System.nanoTime() - awaySince);
            }
            socket.write(frame(17, 2, "h-beat·300·buff-in·1024"));
        } else if (id == PING_ID) {
            awaitingAnswer = false;
            acknowledged++;
        }
    }

    private void onClose() {
        if (awaitingAnswer) {
            doubtful.add(sent);
        } else if (online) {
            awaySince = System.nanoTime();
        }
        boolean failed = !online && redirect == null;
        online = false;
        awaitingAnswer = false;
        if (failed) {
            dialSoon();
        } else {
            dial();
        }
    }

    private void dialSoon() {
        if (!retired) {
            vertx.setTimer(PAUSE_AFTER_FAILURE_MILLIS, timer -> dial());
        }
    }

    private static Buffer frame(int command, int id, String text) {
        byte[] body = Frame.of(command, id, text).bytes();
        return Buffer.buffer()
                .appendByte((byte) command)
                .appendUnsignedShort(id)
                .appendUnsignedShort(body.length)
                .appendBytes(body);
    }
}
