package io.pinrelay.core.net;

import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;

/** The proxies whose word about a client is taken. */
public final class Proxies {
    public static final Proxies NONE = new Proxies();

    public Origin originOf(HttpServerRequest request) {
        return new Origin(address(request.remoteAddress()), address(request.localAddress()), request.isSSL());
    }

    private static InetAddress address(SocketAddress socket) {
        return NetUtil.createInetAddressFromIpAddressString(socket.hostAddress());
    }
}
