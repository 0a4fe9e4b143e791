package io.pinrelay.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.pinrelay.core.Trouble;

/**
 * Rests a port that cannot accept. Most likely the file handles have run out, and the kernel would offer the same
 * connection again at once.
 */
final class AcceptFailures extends ChannelInboundHandlerAdapter {
    private static final Trouble CANNOT_ACCEPT = new Trouble(AcceptFailures.class, "Cannot accept a connection");
    private static final int PAUSE_MILLIS = 100;

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        CANNOT_ACCEPT.report(String.valueOf(cause.getMessage()));
        var config = context.channel().config().setAutoRead(false);
        var _ = context.executor().schedule(() -> config.setAutoRead(true), PAUSE_MILLIS, MILLISECONDS);
    }
}
