package io.pinrelay.node;

import static io.pinrelay.node.Settings.require;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The checked values of the settings by which nodes meet, and send clients to each other.
 *
 * @param address none for a node that is alone
 * @param publicPorts the plain port and the TLS port; 0 for one that clients cannot be sent to
 */
public record ClusterSettings(
        @Nullable InetSocketAddress address,
        @Nullable String publicHost,
        List<Integer> publicPorts,
        @Nullable String redisUrl) {
    /** Hazelcast, the event bus and the tunnels. */
    static final int PORTS = 3;

    private static final Pattern ADDRESS = Pattern.compile("([\\d.]+|\\[.+]):(\\d+)");

    static ClusterSettings of(SettingValues values, List<Integer> ports, List<Integer> tlsPorts) {
        List<Integer> publicPorts = values.optional(Setting.PUBLIC_PORTS, ClusterSettings::portPair);
        return new ClusterSettings(
                values.optional(Setting.CLUSTER_ADDRESS, ClusterSettings::privateAddress),
                values.optional(Setting.PUBLIC_HOST, Settings::host),
                publicPorts == null ? List.of(first(ports), first(tlsPorts)) : publicPorts,
                values.optional(Setting.REDIS_URL, ClusterSettings::redis));
    }

    boolean usesPort(int port) {
        return address != null && port >= address.getPort() && port < address.getPort() + PORTS;
    }

    /** Leaves Redis's password out. */
    @Override
    public String toString() {
        return "ClusterSettings[address=" + address + "]";
    }

    private static InetSocketAddress privateAddress(String text) {
        Matcher parts = ADDRESS.matcher(text);
        InetAddress ip = parts.matches() ? NetUtil.createInetAddressFromIpAddressString(parts.group(1)) : null;
        require(ip != null, "an IP address and a port, such as 10.0.0.1:5701", text);
        require(
                ip != null && isPrivate(ip),
                "this machine's address on a private network or VPN, since Hazelcast has no TLS",
                text);
        return new InetSocketAddress(ip, Settings.number(parts.group(2), 1, 65_536 - PORTS));
    }

    /** Besides the usual ranges: 100.64.0.0/10, which VPNs use, and IPv6's fc00::/7. */
    private static boolean isPrivate(InetAddress ip) {
        byte[] bytes = ip.getAddress();
        return ip.isLoopbackAddress()
                || ip.isSiteLocalAddress()
                || (bytes.length == 4 ? bytes[0] == 100 && (bytes[1] & 0xC0) == 64 : (bytes[0] & 0xFE) == 0xFC);
    }

    private static List<Integer> portPair(String text) {
        List<String> pair = List.of(text.split("[,\\h]+", -1));
        require(pair.size() == 2, "a plain port and a TLS port, such as 80,443 or none,443", text);
        return pair.stream()
                .map(port -> port.equalsIgnoreCase("none") ? 0 : Settings.number(port, 1, 65_535))
                .toList();
    }

    private static int first(List<Integer> ports) {
        return ports.isEmpty() ? 0 : ports.get(0);
    }

    /** No message repeats the URL, since it may hold a password. */
    static String redis(String text) {
        try {
            URI url = new URI(text);
            if (text.matches("rediss?://[^/]+(/\\d{0,5})?") && url.getHost() != null && url.getPort() <= 65_535) {
                return text;
            }
        } catch (URISyntaxException malformed) {
            // Refused like any other mistake.
        }
        throw new IllegalArgumentException(
                "expected redis://user:password@host:port/database or rediss://…, with the password %-encoded");
    }
}
