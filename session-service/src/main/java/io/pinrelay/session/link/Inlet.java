package io.pinrelay.session.link;

import io.netty.channel.Channel;
import io.vertx.core.Future;
import java.util.function.Supplier;

/**
 * Where a client's bytes come in: its own socket, or its stream of a tunnel.
 *
 * @param stop asks whoever reads the socket to stop, and completes when all that they did read has come through
 */
public record Inlet(Channel channel, Origin origin, long connectedAt, Supplier<Future<Void>> stop) {
    Future<Void> lastRead() {
        return stop.get();
    }
}
