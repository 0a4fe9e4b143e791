package io.pinrelay.session.tunnel;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.pinrelay.core.StartFailure;
import io.pinrelay.core.placement.TunnelSettings;
import io.vertx.core.Vertx;
import java.net.InetSocketAddress;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;

/** The mutual TLS of tunnels. Names are not checked: the cluster's authority signs for its nodes and for nobody else. */
public final class TunnelTls {
    private static final String VERSION = "TLSv1.3";
    private static final int HANDSHAKE_MILLIS = 5_000;

    final InetSocketAddress address;
    private final SslContext server;
    private final SslContext client;

    public TunnelTls(Vertx vertx, TunnelSettings settings) {
        address = settings.address();
        try {
            KeyManagerFactory identity = settings.identity().getKeyManagerFactory(vertx);
            TrustManagerFactory authority = settings.authority().getTrustManagerFactory(vertx);
            server = SslContextBuilder.forServer(identity)
                    .trustManager(authority)
                    .clientAuth(ClientAuth.REQUIRE)
                    .protocols(VERSION)
                    .build();
            client = SslContextBuilder.forClient()
                    .keyManager(identity)
                    .trustManager(authority)
                    .endpointIdentificationAlgorithm(null)
                    .protocols(VERSION)
                    .build();
        } catch (Exception e) {
            throw new StartFailure("cannot use the cluster's certificate: " + e.getMessage(), e);
        }
    }

    SslHandler accepting(ByteBufAllocator allocator) {
        return timed(server.newHandler(allocator));
    }

    SslHandler connecting(ByteBufAllocator allocator) {
        return timed(client.newHandler(allocator));
    }

    private static SslHandler timed(SslHandler handler) {
        handler.setHandshakeTimeoutMillis(HANDSHAKE_MILLIS);
        return handler;
    }
}
