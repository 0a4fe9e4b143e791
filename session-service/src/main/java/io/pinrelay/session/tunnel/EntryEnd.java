package io.pinrelay.session.tunnel;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.util.ReferenceCountUtil;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Hoards;
import io.pinrelay.session.link.Watched;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.login.Login;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import org.jspecify.annotations.Nullable;

/**
 * A tunnel at the node that the client came to. It sends the login and waits for the home's verdict. After a refusal
 * the client is still ours and may try again; after an OK, bytes are copied both ways. A client that does not read is dropped at the same limit as at its home.
 */
final class EntryEnd extends ChannelInboundHandlerAdapter implements Watched {
    private static final Trouble SLOW = new Trouble(EntryEnd.class, "Closed a tunnel whose client did not read");

    private final Login login;
    private final Connection link;
    private final Channel client;
    private final long account;
    private final Promise<Void> answered;
    private final Promise<Void> ended = Promise.promise();
    private @Nullable Channel stream;
    private boolean spliced;
    private boolean readingClient;
    private boolean leaving;

    EntryEnd(Login login, long account, Promise<Void> answered) {
        this.login = login;
        this.link = login.link;
        this.client = link.channel();
        this.account = account;
        this.answered = answered;
    }

    Future<Void> answered() {
        return answered.future();
    }

    Future<Void> ended() {
        return ended.future();
    }

    /** This node is leaving. The home is told so, or it would take the end of the stream for the client's doing. */
    void leave() {
        leaving = true;
        if (stream != null && readingClient) {
            var _ = stream.write(Trunk.stopReading());
            stopReading();
        }
    }

    /** The home watches for silence. */
    @Override
    public boolean hasExpired(long now) {
        return false;
    }

    @Override
    public long heldBytes() {
        return Hoards.heldIn(client);
    }

    @Override
    public void abort(Ending why) {
        abort();
    }

    void abort() {
        if (spliced) {
            Watched.abort(client);
        }
        end();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        stream = context.channel();
        Ticket ticket = Ticket.of(account, link);
        var _ = context.write(new DefaultHttp2HeadersFrame(ticket.headers()));
        var _ = context.writeAndFlush(new DefaultHttp2DataFrame(login.bytes()));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        if (frame instanceof Http2DataFrame data && spliced) {
            int size = data.content().readableBytes();
            var _ = client.write(data.content().retain(), client.voidPromise());
            link.loop().hoards().moved(size);
            if (data.isEndStream()) {
                end();
            }
        } else if (frame instanceof Http2HeadersFrame headers) {
            onVerdict(context.channel(), Status.of(headers.headers().getInt(Ticket.ANSWER, 0)));
        } else if (Trunk.isStopReading(frame)) {
            stopReading();
        }
        ReferenceCountUtil.release(frame);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (spliced) {
            client.flush();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (spliced) {
            client.config().setAutoRead(context.channel().isWritable());
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        abort();
    }

    /** The home applies what it has been sent, and then ends the tunnel. */
    private void stopReading() {
        if (stream != null && readingClient) {
            readingClient = false;
            var _ = stream.writeAndFlush(new DefaultHttp2DataFrame(true));
        }
    }

    private void onVerdict(Channel home, Status status) {
        if (status == Status.OK && !link.isClosed()) {
            ByteBuf heldBack = link.detach();
            spliced = true;
            readingClient = true;
            client.pipeline().addLast(new FromClient(home));
            link.loop().addMember(this);
            var _ = home.writeAndFlush(new DefaultHttp2DataFrame(heldBack));
            client.config().setAutoRead(true);
            answered.complete();
            if (leaving) {
                leave();
            }
        } else {
            if (status != Status.SERVER_ERROR) {
                answered.fail(new Refusal(status, "refused by the home"));
            }
            end();
        }
    }

    private void end() {
        if (!ended.tryComplete()) {
            return;
        }
        readingClient = false;
        answered.tryFail(new NotHome());
        if (spliced) {
            link.loop().forget(this);
            var _ = client.flush().close();
        }
        if (stream != null) {
            var _ = stream.close();
        }
    }

    private final class FromClient extends ChannelInboundHandlerAdapter {
        private final Channel home;

        FromClient(Channel home) {
            this.home = home;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            if (readingClient) {
                var _ = home.writeAndFlush(new DefaultHttp2DataFrame((ByteBuf) bytes));
            } else {
                ReferenceCountUtil.release(bytes);
            }
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (!client.isWritable() && client.isActive()) {
                SLOW.report(link.origin().client().getHostAddress());
                abort();
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            stopReading();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            Watched.abort(client);
        }
    }
}
