package io.pinrelay.session.tunnel;

import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.NetUtil;
import io.pinrelay.core.net.Origin;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Inlet;
import java.net.InetAddress;

/** What an entry node says about a client, in the headers of its stream. Releases that differ must agree on these. */
record Ticket(long account, Dialect dialect, Origin origin, boolean webSocket, boolean followsRedirects) {
    /** The header in which the home gives the status of the login. */
    static final String ANSWER = "login-status";

    static Ticket of(long account, Connection client) {
        Inlet inlet = client.inlet();
        return new Ticket(account, client.dialect(), inlet.origin(), inlet.webSocket(), inlet.followsRedirects());
    }

    static Ticket of(Http2Headers headers) {
        return new Ticket(
                headers.getLong("account"),
                Dialect.valueOf(headers.get("framing").toString()),
                new Origin(
                        address(headers.get("client")),
                        address(headers.get("reached")),
                        headers.getBoolean("tls"),
                        headers.getBoolean("proxied", false)),
                headers.getBoolean("websocket", false),
                headers.getBoolean("follows-redirects", true));
    }

    Http2Headers headers() {
        return new DefaultHttp2Headers()
                .method("POST")
                .scheme("https")
                .path("/")
                .addLong("account", account)
                .add("framing", dialect.name())
                .add("client", NetUtil.toAddressString(origin.client()))
                .add("reached", NetUtil.toAddressString(origin.reached()))
                .addBoolean("tls", origin.tls())
                .addBoolean("proxied", origin.proxied())
                .addBoolean("websocket", webSocket)
                .addBoolean("follows-redirects", followsRedirects);
    }

    private static InetAddress address(CharSequence literal) {
        return NetUtil.createInetAddressFromIpAddressString(literal.toString());
    }
}
