package io.pinrelay.node;

import io.netty.bootstrap.ServerBootstrap;
import io.pinrelay.core.Capacity;
import io.vertx.core.impl.transports.EpollTransport;
import io.vertx.core.impl.transports.NioTransport;
import io.vertx.core.net.TcpConfig;
import io.vertx.core.spi.transport.Transport;

/** Vert.x's way to the kernel's sockets, with a {@link Doorstep} at every port. */
final class Transports {
    private Transports() {}

    static Transport best() {
        Doorstep doorstep = new Doorstep(Capacity.OF_THIS_PROCESS.strangers());
        var epoll = io.vertx.core.transport.Transport.EPOLL;
        return epoll != null && epoll.available() ? epoll(doorstep) : nio(doorstep);
    }

    private static Transport epoll(Doorstep doorstep) {
        return new EpollTransport() {
            @Override
            public void configure(TcpConfig config, boolean domainSocket, ServerBootstrap bootstrap) {
                super.configure(config, domainSocket, bootstrap.handler(doorstep));
            }
        };
    }

    private static Transport nio(Doorstep doorstep) {
        return new NioTransport() {
            @Override
            public void configure(TcpConfig config, boolean domainSocket, ServerBootstrap bootstrap) {
                super.configure(config, domainSocket, bootstrap.handler(doorstep));
            }
        };
    }
}
