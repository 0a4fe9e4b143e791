package io.pinrelay.session.port;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.pinrelay.session.link.Gatherer;
import io.pinrelay.session.link.Hoards;

/** Lets an HTTP connection count among its loop's {@link Hoards}. A request is taken to be in memory until it is answered. */
final class HttpHoard extends ChannelDuplexHandler implements Gatherer {
    private final Hoards hoards;
    private long unanswered;

    HttpHoard(Hoards hoards) {
        this.hoards = hoards;
    }

    @Override
    public long gatheredBytes() {
        return unanswered;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        int bytes = sizeOf(message);
        unanswered += bytes;
        context.fireChannelRead(message);
        hoards.moved(bytes);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        int bytes = sizeOf(message);
        unanswered = 0;
        var _ = context.write(message, promise);
        hoards.moved(bytes);
    }

    private static int sizeOf(Object message) {
        return message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;
    }
}
