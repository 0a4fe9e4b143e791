package io.pinrelay.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler.Sharable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import io.pinrelay.core.Trouble;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Sees each connection as it is accepted. Vert.x tells of one only after its TLS handshake, so those that never finish
 * theirs are limited here: a handshake is given up once too many newer connections are open.
 */
@Sharable
final class Doorstep extends ChannelInboundHandlerAdapter {
    private static final Trouble CANNOT_ACCEPT = new Trouble(Doorstep.class, "Cannot accept a connection");
    private static final int PAUSE_MILLIS = 100;

    private final int limit;
    private final SequencedSet<Channel> newest = new LinkedHashSet<>();

    Doorstep(int limit) {
        this.limit = limit;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        Channel channel = (Channel) accepted;
        Channel oldest = add(channel);
        var _ = channel.closeFuture().addListener(_ -> remove(channel));
        context.fireChannelRead(channel);
        if (oldest != null) {
            oldest.eventLoop().execute(() -> closeIfShakingHands(oldest));
        }
    }

    /** Most likely the file handles have run out, and the kernel would offer the same connection again at once. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        CANNOT_ACCEPT.report(String.valueOf(cause.getMessage()));
        var config = context.channel().config().setAutoRead(false);
        var _ = context.executor().schedule(() -> config.setAutoRead(true), PAUSE_MILLIS, MILLISECONDS);
    }

    private synchronized @Nullable Channel add(Channel channel) {
        newest.add(channel);
        return newest.size() > limit ? newest.removeFirst() : null;
    }

    private synchronized void remove(Channel channel) {
        newest.remove(channel);
    }

    private static void closeIfShakingHands(Channel channel) {
        ChannelHandlerContext tls = channel.pipeline().context(SslHandler.class);
        if (tls != null && !((SslHandler) tls.handler()).handshakeFuture().isDone()) {
            var _ = tls.close();
        }
    }
}
