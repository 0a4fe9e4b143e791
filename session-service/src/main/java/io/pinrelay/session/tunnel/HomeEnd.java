package io.pinrelay.session.tunnel;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.util.ReferenceCountUtil;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Inlet;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Ending;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import org.jspecify.annotations.Nullable;

/** A tunnel at the account's home. It makes the stream look like the client's socket to the link behind it. */
final class HomeEnd extends ChannelDuplexHandler {
    private final Sessions sessions;
    private final Loop loop;
    private final Promise<Void> lastRead = Promise.promise();
    private @Nullable Connection link;
    private Ending ending = Ending.CLOSED_BY_CLIENT;
    private boolean answered;
    private boolean stopAsked;

    HomeEnd(Sessions sessions, Loop loop) {
        this.sessions = sessions;
        this.loop = loop;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        if (frame instanceof Http2DataFrame data) {
            context.fireChannelRead(data.content().retain());
            // Unless we asked for this, the client has gone or is to go.
            if (data.isEndStream() && lastRead.tryComplete() && !stopAsked) {
                requireNonNull(link).finish(ending);
            }
        } else if (frame instanceof Http2HeadersFrame headers) {
            open(context, Ticket.of(headers.headers()));
        } else if (Trunk.isStopReading(frame)) {
            ending = Ending.NODE_LEFT;
        }
        ReferenceCountUtil.release(frame);
    }

    /** The first thing that a link writes is the answer to the login. */
    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        ByteBuf bytes = (ByteBuf) message;
        if (!answered) {
            answered = true;
            long status = requireNonNull(link).verdict().code();
            var _ = context.write(new DefaultHttp2HeadersFrame(
                    new DefaultHttp2Headers().status("200").addLong(Ticket.ANSWER, status)));
        }
        var _ = context.write(new DefaultHttp2DataFrame(bytes), promise);
    }

    /** To close a stream at once would drop what is still queued on it, such as a redirect. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (answered) {
            var _ = context.writeAndFlush(new DefaultHttp2DataFrame(true))
                    .addListener(sent -> closeNow(context, promise));
        } else {
            closeNow(context, promise);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        lastRead.tryComplete();
        context.fireChannelInactive();
    }

    private static void closeNow(ChannelHandlerContext context, ChannelPromise promise) {
        var _ = context.close(promise);
    }

    private void open(ChannelHandlerContext context, Ticket ticket) {
        Inlet stream = new Inlet(
                context.channel(),
                ticket.origin(),
                ticket.webSocket(),
                ticket.followsRedirects(),
                loop.now(),
                () -> askToStop(context));
        // A stream cannot change loops, and a tunnel never leads into another: an entry that was wrong must look again.
        boolean rightLoop = sessions.shards().of(ticket.account()).loop().equals(loop);
        link = sessions.open(
                stream,
                ticket.dialect(),
                loop,
                login -> rightLoop ? login.enter(ticket.account()) : Future.failedFuture(new NotHome()));
    }

    private Future<Void> askToStop(ChannelHandlerContext context) {
        stopAsked = true;
        var _ = context.writeAndFlush(Trunk.stopReading());
        return lastRead.future();
    }
}
