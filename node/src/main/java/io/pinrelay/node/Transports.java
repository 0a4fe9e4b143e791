package io.pinrelay.node;

import io.netty.bootstrap.ServerBootstrap;
import io.vertx.core.impl.transports.EpollTransport;
import io.vertx.core.impl.transports.NioTransport;
import io.vertx.core.net.TcpConfig;
import io.vertx.core.spi.transport.Transport;

/** Vert.x's way to the kernel's sockets, with {@link Handshakes} and {@link AcceptFailures} at every port. */
final class Transports {
    private Transports() {}

    static Transport best(Handshakes handshakes) {
        var epoll = io.vertx.core.transport.Transport.EPOLL;
        return epoll != null && epoll.available() ? epoll(handshakes) : nio(handshakes);
    }

    private static Transport epoll(Handshakes handshakes) {
        return new EpollTransport() {
            @Override
            public void configure(TcpConfig config, boolean domainSocket, ServerBootstrap bootstrap) {
                super.configure(config, domainSocket, guard(bootstrap, handshakes));
            }
        };
    }

    private static Transport nio(Handshakes handshakes) {
        return new NioTransport() {
            @Override
            public void configure(TcpConfig config, boolean domainSocket, ServerBootstrap bootstrap) {
                super.configure(config, domainSocket, guard(bootstrap, handshakes));
            }
        };
    }

    private static ServerBootstrap guard(ServerBootstrap port, Handshakes handshakes) {
        return port.handler(new AcceptFailures())
                .childHandler(handshakes.after(port.config().childHandler()));
    }
}
