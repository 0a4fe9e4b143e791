package io.pinrelay.session.tunnel;

import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.NetUtil;
import io.pinrelay.core.net.Origin;
import io.pinrelay.protocol.Framing;
import java.net.InetAddress;

/** What an entry node says about a client, in the headers of its stream. Releases that differ must agree on these. */
record Ticket(long account, Framing framing, Origin origin) {
    /** The header in which the home gives the status of the login. */
    static final String ANSWER = "login-status";

    static Ticket of(Http2Headers headers) {
        return new Ticket(
                headers.getLong("account"),
                Framing.valueOf(headers.get("framing").toString()),
                new Origin(address(headers.get("client")), address(headers.get("reached")), headers.getBoolean("tls")));
    }

    Http2Headers headers() {
        return new DefaultHttp2Headers()
                .method("POST")
                .scheme("https")
                .path("/")
                .addLong("account", account)
                .add("framing", framing.name())
                .add("client", NetUtil.toAddressString(origin.client()))
                .add("reached", NetUtil.toAddressString(origin.reached()))
                .addBoolean("tls", origin.tls());
    }

    private static InetAddress address(CharSequence literal) {
        return NetUtil.createInetAddressFromIpAddressString(literal.toString());
    }
}
