package io.pinrelay.node;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Limits the TLS handshakes that are under way, by giving up the oldest. Vert.x tells of a plain connection at once, and
 * its loop then limits it as a stranger, but of one with TLS only after the handshake. Any loop may call it.
 */
final class Handshakes {
    private record Handshake(ChannelHandlerContext tls, Future<Channel> outcome) {
        /** From the TLS handler's own place, so that it does not wait to say goodbye. */
        void giveUp() {
            tls.executor().execute(() -> {
                if (!outcome.isDone()) {
                    var _ = tls.close();
                }
            });
        }
    }

    private final int limit;
    private final SequencedSet<Handshake> underWay = new LinkedHashSet<>();

    Handshakes(int limit) {
        this.limit = limit;
    }

    /** Lets the handler set up each new connection, and then counts those that it has given TLS. */
    ChannelHandler after(ChannelHandler setUp) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                ChannelHandlerContext tls = channel.pipeline().addLast(setUp).context(SslHandler.class);
                if (tls != null) {
                    watch(new Handshake(tls, ((SslHandler) tls.handler()).handshakeFuture()));
                }
            }
        };
    }

    private void watch(Handshake handshake) {
        Handshake oldest = add(handshake);
        var _ = handshake.outcome().addListener(_ -> remove(handshake));
        if (oldest != null) {
            oldest.giveUp();
        }
    }

    private synchronized @Nullable Handshake add(Handshake handshake) {
        underWay.add(handshake);
        return underWay.size() > limit ? underWay.removeFirst() : null;
    }

    private synchronized void remove(Handshake handshake) {
        underWay.remove(handshake);
    }
}
