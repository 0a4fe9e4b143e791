package io.pinrelay.core.net;

import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The proxies whose word about a client is taken. */
public record Proxies(List<AddressRange> trusted) {
    public static final Proxies NONE = new Proxies(List.of());

    private static final String FOR = "x-forwarded-for";
    private static final String PROTO = "x-forwarded-proto";
    private static final List<String> TRACES = List.of(FOR, PROTO, "x-forwarded-host", "x-real-ip", "forwarded", "via");

    /** Addresses and ranges, as {@link AddressRange#parseAll} takes them. */
    public static Proxies parse(String list) {
        return new Proxies(AddressRange.parseAll(list));
    }

    public boolean trusts(InetAddress peer) {
        for (AddressRange range : trusted) {
            if (range.contains(peer.getAddress())) {
                return true;
            }
        }
        return false;
    }

    public Origin originOf(HttpServerRequest request) {
        InetAddress peer = address(request.remoteAddress());
        InetAddress reached = address(request.localAddress());
        if (!isProxied(request, peer)) {
            return new Origin(peer, reached, request.isSSL());
        }
        // Each proxy adds to the right, so whatever stands left of the first stranger is the client's own invention.
        List<String> senders = entries(request, FOR);
        InetAddress client = peer;
        int hops = 0;
        while (hops < senders.size() && trusts(client)) {
            InetAddress sender = literal(senders.get(senders.size() - 1 - hops));
            if (sender == null) {
                break;
            }
            client = sender;
            hops++;
        }
        // Most proxies replace the scheme, and some add to it.
        List<String> schemes = entries(request, PROTO);
        List<String> way = schemes.subList(Math.max(0, schemes.size() - Math.max(1, hops)), schemes.size());
        boolean secure = !way.isEmpty() && way.getFirst().matches("(?i)https|wss");
        // A stranger's word can only count against it. A trusted proxy's own TLS says nothing about its client's.
        boolean tls =
                trusts(peer) ? secure : request.isSSL() && (secure || (way.isEmpty() && !peer.isLoopbackAddress()));
        return new Origin(client, reached, tls, true);
    }

    /**
     * Loopback is private only if the client itself is there, so a proxy that names no client must be noticed too. It
     * asks for its public name, or speaks HTTP/1.0 as nginx does unless it is told otherwise.
     */
    private static boolean isProxied(HttpServerRequest request, InetAddress peer) {
        for (String header : TRACES) {
            if (request.headers().contains(header)) {
                return true;
            }
        }
        return peer.isLoopbackAddress()
                && !request.isSSL()
                && (request.version() == HttpVersion.HTTP_1_0 || !isThisMachine(request.authority()));
    }

    private static boolean isThisMachine(@Nullable HostAndPort authority) {
        if (authority == null) {
            return false;
        }
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(authority.host());
        return address == null
                ? authority.host().equalsIgnoreCase("localhost")
                : address.isLoopbackAddress() || address.isAnyLocalAddress();
    }

    private static List<String> entries(HttpServerRequest request, String header) {
        return request.headers().getAll(header).stream()
                .flatMap(line -> Arrays.stream(line.split(",", -1)))
                .map(String::strip)
                .toList();
    }

    /** Some proxies add the client's port. A name is never looked up. */
    private static @Nullable InetAddress literal(String entry) {
        return NetUtil.createInetAddressFromIpAddressString(entry.replaceFirst("^([\\d.]+|\\[.*]):\\d+$", "$1"));
    }

    private static InetAddress address(SocketAddress socket) {
        return NetUtil.createInetAddressFromIpAddressString(socket.hostAddress());
    }
}
