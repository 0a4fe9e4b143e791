package io.pinrelay.session.tunnel;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.pinrelay.core.Hop;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.session.Shards;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.link.Watched;
import io.pinrelay.session.login.Login;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The tunnels that start on one loop, which alone calls it, and the trunks that carry them. */
public final class Tunnels {
    private static final int CONNECT_MILLIS = 2_000;
    private static final int STEPS = 35;
    private static final int STEP_MILLIS = 100;
    private static final int MIN_STEP = 5;
    private static final int FINISH_MILLIS = 1_000;
    private static final Trouble UNREACHABLE = new Trouble(Tunnels.class, "Cannot open a tunnel");

    private record Destination(InetSocketAddress node, int loop) {}

    private final Loop loop;
    private final ContextInternal context;
    private final @Nullable TunnelTls tls;
    private final Map<Destination, Future<Channel>> trunks = new HashMap<>();
    private final Set<EntryEnd> open = new HashSet<>();

    /** A single node has no TLS for tunnels, and never opens one. */
    public Tunnels(Loop loop, @Nullable TunnelTls tls) {
        this.loop = loop;
        this.context = (ContextInternal) loop.context();
        this.tls = tls;
    }

    /** Passes the login on. Fails with the home's refusal, or with {@link NotHome} if the home is not there. */
    public Future<Void> open(Login login, long account, RemoteNode home) {
        Destination destination = new Destination(home.tunnel(), Shards.indexOf(account, home.loops()));
        return trunkTo(destination).compose(trunk -> {
            EntryEnd end = new EntryEnd(login, account, context.promise());
            open.add(end);
            end.ended().onComplete(ended -> open.remove(end));
            var _ = new Http2StreamChannelBootstrap(trunk).handler(end).open().addListener(opened -> {
                if (!opened.isSuccess()) {
                    end.abort();
                }
            });
            return end.answered();
        });
    }

    /** Opens a trunk to this very node and closes it again, so that the first real one finds its code loaded. */
    public Future<Void> rehearse() {
        return trunkTo(new Destination(requireNonNull(tls).address, 0))
                .onSuccess(Watched::abort)
                .mapEmpty();
    }

    public int count() {
        return open.size();
    }

    /** Ends every tunnel once its home has all that was read from the client. Paced, since all of them come back. */
    public Future<Void> finishAll() {
        List<EntryEnd> all = List.copyOf(open);
        return stopInSteps(all, Math.max(MIN_STEP, all.size() / STEPS + 1))
                .compose(stopped -> Hop.to(
                                context,
                                () -> Future.join(
                                        all.stream().map(EntryEnd::ended).toList()))
                        .timeout(FINISH_MILLIS, TimeUnit.MILLISECONDS))
                .transform(finished -> {
                    all.forEach(EntryEnd::abort);
                    return Future.succeededFuture();
                });
    }

    private Future<Void> stopInSteps(List<EntryEnd> tunnels, int step) {
        int now = Math.min(step, tunnels.size());
        tunnels.subList(0, now).forEach(EntryEnd::leave);
        return now == tunnels.size()
                ? Future.succeededFuture()
                : context.owner()
                        .timer(STEP_MILLIS)
                        .compose(paused -> stopInSteps(tunnels.subList(now, tunnels.size()), step));
    }

    private Future<Channel> trunkTo(Destination destination) {
        Future<Channel> trunk = trunks.get(destination);
        if (trunk == null) {
            Promise<Channel> ready = context.promise();
            trunk = ready.future();
            trunks.put(destination, trunk);
            connect(destination, ready);
        }
        return trunk;
    }

    private void connect(Destination destination, Promise<Channel> ready) {
        TunnelTls secure = requireNonNull(tls);
        ChannelFuture connecting = new Bootstrap()
                .group(loop.eventLoop())
                .channelFactory(context.owner().transport().channelFactory(false))
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .handler(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelActive(ChannelHandlerContext first) {
                        Channel channel = first.channel();
                        var _ = first.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {(byte) destination.loop()}));
                        first.pipeline().remove(this);
                        Trunk.install(
                                channel,
                                secure.connecting(channel.alloc()),
                                new ChannelInboundHandlerAdapter(),
                                () -> ready.tryComplete(channel));
                    }
                })
                .connect(destination.node());
        Promise<Void> connected = context.promise();
        var _ = connecting.addListener(done -> connected.complete(null, done.cause()));
        connected.future().compose(open -> closeOf(connecting.channel())).onComplete(ended -> {
            trunks.remove(destination);
            if (ready.tryFail(new NotHome())) {
                UNREACHABLE.report(destination.node()
                        + (ended.failed() ? ": " + ended.cause().getMessage() : " refused it"));
            }
        });
    }

    private Future<Void> closeOf(Channel channel) {
        Promise<Void> closed = context.promise();
        var _ = channel.closeFuture().addListener(done -> closed.complete());
        return closed.future();
    }
}
