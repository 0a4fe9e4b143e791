package io.pinrelay.session.port;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.AttributeKey;
import io.pinrelay.core.Limits;
import io.pinrelay.core.net.Origin;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.Shard;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Hoards;
import io.pinrelay.session.link.Inlet;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.link.Watched;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.websocket.Packing;
import io.vertx.core.Future;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.List;

/**
 * Looks at a connection's first bytes. HTTP stays with Vert.x; for a device, an app or a WebSocket, Vert.x's handlers make way for a
 * {@link Link}. This is the one class that knows how Vert.x builds its pipeline.
 */
final class Sniffer extends ByteToMessageDecoder implements Watched {
    private static final AttributeKey<Sniffer> SNIFFER = AttributeKey.valueOf(Sniffer.class, "sniffer");

    /** Blynk's ESP8266 library has room for no longer TLS record. It asks for this limit, but BoringSSL ignores that. */
    private static final int BOARD_RECORD_BYTES = 2048;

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
        channel.attr(SNIFFER).set(sniffer);
        loop.addStranger(sniffer);
    }

    static Sniffer of(HttpConnection connection) {
        return ((ConnectionBase) connection).channel().attr(SNIFFER).get();
    }

    /** An HTTP connection counts as a stranger for as long as it lasts, but has an idle limit in place of a deadline. */
    @Override
    public boolean hasExpired(long now) {
        return !http && now - connectedAt >= Limits.LOGIN_MILLIS;
    }

    @Override
    public long heldBytes() {
        return Hoards.heldIn(channel);
    }

    @Override
    public void abort(Ending why) {
        Watched.abort(channel);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf first, List<Object> out) {
        Dialect dialect = Dialect.of(first);
        if (dialect == null) {
            return;
        }
        switch (dialect) {
            case HTTP -> {
                http = true;
                context.pipeline().addAfter(context.name(), null, new HttpHoard(loop.hoards()));
            }
            case DEVICE, APP, MQTT -> takeOver(dialect);
            case UNKNOWN -> {
                first.skipBytes(first.readableBytes());
                abort(Ending.BAD_FRAME);
            }
        }
        // This passes the first bytes on.
        context.pipeline().remove(this);
    }

    /** Vert.x shakes hands, or answers a handshake that it refuses. The time to log in runs from the request. */
    void upgrade(HttpServerRequest request, Dialect dialect, Origin origin) {
        long askedAt = loop.now();
        request.toWebSocket().onSuccess(upgraded -> {
            removeVertx();
            Packing.install(dialect, channel.pipeline(), this::isLoggedIn, this::gathered);
            open(dialect, origin, true, askedAt);
            channel.config().setAutoRead(true);
        });
    }

    /** A link makes way for a tunnel only when the home has accepted the login. */
    private boolean isLoggedIn() {
        Connection link = channel.pipeline().get(Connection.class);
        return link == null || link.isLoggedIn();
    }

    /** By now the channel may be on another loop. */
    private void gathered(int bytes) {
        for (Shard shard : sessions.shards().all()) {
            if (shard.loop().eventLoop().inEventLoop()) {
                shard.loop().hoards().moved(bytes);
            }
        }
    }

    private void takeOver(Dialect dialect) {
        removeVertx();
        open(dialect, Origin.of(channel), false, connectedAt);
    }

    private void removeVertx() {
        ChannelPipeline pipeline = channel.pipeline();
        for (ChannelHandler last = pipeline.last();
                last != null && !this.equals(last) && !(last instanceof SslHandler);
                last = pipeline.last()) {
            pipeline.removeLast();
        }
    }

    private void open(Dialect dialect, Origin origin, boolean webSocket, long since) {
        loop.forget(this);
        channel.attr(SNIFFER).set(null);
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (tls != null && dialect != Dialect.APP) {
            tls.setWrapDataSize(BOARD_RECORD_BYTES);
        }
        // A redirect would lead past the proxy. Without one, Node-RED and browsers follow as firmware does.
        boolean direct = !origin.proxied() && !sessions.settings().proxies().trusts(origin.client());
        Inlet socket = new Inlet(channel, origin, webSocket, direct, since, Future::succeededFuture);
        sessions.open(socket, dialect, loop, sessions.frontDesk());
    }
}
