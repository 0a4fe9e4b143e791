package io.pinrelay.node;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What this machine is called on its network. */
public final class Host {
    private Host() {}

    static boolean isName(String text) {
        return text.length() <= 253 && text.matches("[\\w-]+(\\.[\\w-]+)*");
    }

    static String name() {
        try {
            String name = InetAddress.getLocalHost().getHostName().toLowerCase(Locale.ROOT);
            return isName(name) ? name : "localhost";
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }

    /** The IPv4 addresses that other machines can reach, which is what firmware is usually given. */
    public static List<String> addresses() {
        List<String> found = new ArrayList<>();
        try {
            for (NetworkInterface link : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (link.isUp() && !link.isLoopback()) {
                    link.inetAddresses()
                            .filter(address -> address instanceof Inet4Address && !address.isLinkLocalAddress())
                            .forEach(address -> found.add(0, address.getHostAddress()));
                }
            }
            return found;
        } catch (SocketException e) {
            return List.of();
        }
    }

    /** An IPv6 address needs brackets before a port. */
    public static String withPort(String host, int port) {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
