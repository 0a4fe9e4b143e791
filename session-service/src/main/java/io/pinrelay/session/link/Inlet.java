package io.pinrelay.session.link;

import io.netty.channel.Channel;
import io.pinrelay.core.net.Origin;
import io.vertx.core.Future;
import java.util.function.Supplier;

/**
 * Where a client's bytes come in: its own socket, or its stream of a tunnel.
 *
 * @param webSocket whether the bytes came in WebSocket messages
 * @param followsRedirects false if the client cannot be sent to another node, whatever it speaks
 * @param stop asks whoever reads the socket to stop, and completes when all that they did read has come through
 */
public record Inlet(
        Channel channel,
        Origin origin,
        boolean webSocket,
        boolean followsRedirects,
        long connectedAt,
        Supplier<Future<Void>> stop) {
    /** How the client is connected, for people to read. */
    public String transport() {
        String socket = origin.tls() ? "tls" : "tcp";
        return webSocket ? "websocket/" + socket : socket;
    }

    Future<Void> lastRead() {
        return stop.get();
    }
}
