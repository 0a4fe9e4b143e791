package io.pinrelay.core.net;

import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * Where a client connects from, which of our addresses it reached, and whether with TLS.
 *
 * @param proxied whether a proxy stands between, trusted or not
 */
public record Origin(InetAddress client, InetAddress reached, boolean tls, boolean proxied) {
    public Origin(InetAddress client, InetAddress reached, boolean tls) {
        this(client, reached, tls, false);
    }

    public static Origin of(Channel channel) {
        return new Origin(
                ((InetSocketAddress) channel.remoteAddress()).getAddress(),
                ((InetSocketAddress) channel.localAddress()).getAddress(),
                channel.pipeline().get(SslHandler.class) != null);
    }

    /** Whether nobody on the way can read a password. */
    public boolean isPrivate() {
        return tls || (client.isLoopbackAddress() && !proxied);
    }
}
