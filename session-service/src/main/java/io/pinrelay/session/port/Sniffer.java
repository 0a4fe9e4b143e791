package io.pinrelay.session.port;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.pinrelay.core.Limits;
import io.pinrelay.core.net.Origin;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Inlet;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.link.Watched;
import io.pinrelay.session.live.Ending;
import io.vertx.core.Future;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.List;

/**
 * Looks at a connection's first bytes. HTTP stays with Vert.x; for a device or an app, Vert.x's handlers make way for a
 * {@link Link}. This is the one class that knows how Vert.x builds its pipeline.
 */
final class Sniffer extends ByteToMessageDecoder implements Watched {
    private final Channel channel;
    private final Loop loop;
    private final Sessions sessions;
    private final long connectedAt;
    private boolean http;

    private Sniffer(Channel channel, Loop loop, Sessions sessions) {
        this.channel = channel;
        this.loop = loop;
        this.sessions = sessions;
        connectedAt = loop.now();
    }

    static void install(HttpConnection connection, Loop loop, Sessions sessions) {
        Channel channel = ((ConnectionBase) connection).channel();
        Sniffer sniffer = new Sniffer(channel, loop, sessions);
        connection.exceptionHandler(reset -> {}).closeHandler(closed -> loop.forget(sniffer));
        channel.pipeline().addBefore("httpDecoder", null, sniffer);
        loop.addStranger(sniffer);
    }

    /** An HTTP connection counts as a stranger for as long as it lasts, but has an idle limit in place of a deadline. */
    @Override
    public boolean hasExpired(long now) {
        return !http && now - connectedAt >= Limits.LOGIN_MILLIS;
    }

    @Override
    public void abort(Ending why) {
        var unused = channel.close();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf first, List<Object> out) {
        Dialect dialect = Dialect.of(first);
        if (dialect == null) {
            return;
        }
        switch (dialect) {
            case HTTP -> http = true;
            case DEVICE, APP, MQTT -> takeOver(dialect);
            case UNKNOWN -> {
                first.skipBytes(first.readableBytes());
                abort(Ending.BAD_FRAME);
            }
        }
        // This passes the first bytes on.
        context.pipeline().remove(this);
    }

    private void takeOver(Dialect dialect) {
        ChannelPipeline pipeline = channel.pipeline();
        while (!this.equals(pipeline.last())) {
            pipeline.removeLast();
        }
        loop.forget(this);
        Inlet socket = new Inlet(channel, Origin.of(channel), false, true, connectedAt, Future::succeededFuture);
        sessions.open(socket, dialect, loop, sessions.frontDesk());
    }
}
