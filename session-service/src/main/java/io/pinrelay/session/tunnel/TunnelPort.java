package io.pinrelay.session.tunnel;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.pinrelay.core.StartFailure;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.Shard;
import io.pinrelay.session.link.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.internal.ContextInternal;
import java.util.List;
import java.util.function.Consumer;

/** Accepts other nodes' trunks, and moves each to the loop that it asks for. */
public final class TunnelPort extends VerticleBase {
    private static final int FIRST_BYTE_SECONDS = 5;

    private final Sessions sessions;
    private final TunnelTls tls;
    private final ChannelGroup channels = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);

    public TunnelPort(Sessions sessions, TunnelTls tls) {
        this.sessions = sessions;
        this.tls = tls;
    }

    @Override
    public Future<?> start() {
        ContextInternal own = (ContextInternal) context;
        ChannelFuture binding = new ServerBootstrap()
                .group(own.nettyEventLoop())
                .channelFactory(own.owner().transport().serverChannelFactory(false))
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(initializer(channel -> {
                    channels.add(channel);
                    channel.pipeline().addLast(new ReadTimeoutHandler(FIRST_BYTE_SECONDS), new LoopChooser());
                }))
                .bind(tls.address);
        channels.add(binding.channel());
        Promise<Void> bound = own.promise();
        var _ = binding.addListener(done -> bound.complete(
                null,
                done.isSuccess()
                        ? null
                        : new StartFailure("cannot listen for tunnels on port " + tls.address.getPort() + ": "
                                + done.cause().getMessage())));
        return bound.future();
    }

    @Override
    public Future<?> stop() {
        var _ = channels.close();
        return Future.succeededFuture();
    }

    private static ChannelInitializer<Channel> initializer(Consumer<Channel> setUp) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                setUp.accept(channel);
            }
        };
    }

    /** Reads the first byte, and holds what follows until the channel has moved. */
    private final class LoopChooser extends ByteToMessageDecoder {
        private boolean chosen;

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) {
            List<Shard> shards = sessions.shards().all();
            if (chosen) {
                return;
            }
            int index = bytes.readUnsignedByte();
            chosen = true;
            if (index >= shards.size()) {
                var _ = context.close();
                return;
            }
            Loop loop = shards.get(index).loop();
            Channel channel = context.channel();
            channel.pipeline().remove(ReadTimeoutHandler.class);
            loop.adopt(channel, () -> {}).onSuccess(arrived -> {
                Trunk.install(
                        channel,
                        tls.accepting(channel.alloc()),
                        initializer(stream -> stream.pipeline().addLast(new HomeEnd(sessions, loop))),
                        () -> {});
                channel.pipeline().remove(this);
            });
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var _ = context.close();
        }
    }
}
