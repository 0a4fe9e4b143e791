package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.net.Origin;
import io.pinrelay.core.placement.RemoteNode;
import io.vertx.core.Future;

/** A connected device or app as its account sees it, whatever transport it came by. The account's loop calls it. */
public interface Peer {
    /**
     * Sends a message whose body is the head and then part of the tail. Two pieces let a value be passed on under a new
     * address without being joined first. Both are copied before this returns.
     *
     * @return false if the peer is gone, or cannot take a message of this size
     */
    boolean send(int command, int id, byte[] head, byte[] tail, int offset, int length);

    Origin origin();

    /** How it is connected, for people to read: {@code tls}, {@code mqtt/tcp} and so on. */
    String transport();

    long connectedAt();

    /** How many of its frames the quota has dropped. */
    long droppedFrames();

    /** The largest body that it takes. */
    int maxBody();

    /** Completes when it can take more. A sender of very much waits for this, or the peer is dropped as slow. */
    Future<Void> room();

    /** Ends the connection. The peer leaves its account later, never during this call. */
    void close(Ending why);

    /** Completes when all that was read from it has been applied, and nothing more will be. It can still be sent to. */
    Future<Void> stopReading();

    /** Drops all that it has sent and that has not been applied yet, and all that follows. */
    void ignore();

    /** Ends the connection, first telling the client of its new home if it can follow. */
    void sendOn(RemoteNode home);

    default boolean send(int command, int id, byte[] body) {
        return send(command, id, body, body, 0, 0);
    }

    default boolean send(int command, int id, String body) {
        return send(command, id, body.getBytes(UTF_8));
    }
}
