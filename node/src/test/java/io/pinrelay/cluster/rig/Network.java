package io.pinrelay.cluster.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.testkit.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * Gives each node a network namespace. The {@link Sandbox} is the router between them, and holds the clients, Postgres
 * and Redis.
 */
public final class Network {
    /** Leads to the sandbox's loopback. */
    public static final String ROUTER = "10.77.0.1";

    /** A namespace, which lasts as long as the process that holds it. */
    record Host(String address, Process holder) {
        String[] enter() {
            return new String[] {"nsenter", "--net", "--target", "" + holder.pid()};
        }
    }

    private int hosts;

    Network() {
        assertThat(Sandbox.isInside()).as("in a sandbox").isTrue();
        Shell.run("""
                ip address add ROUTER/32 dev lo
                echo 1 >/proc/sys/net/ipv4/ip_forward
                echo 1 >/proc/sys/net/ipv4/conf/all/route_localnet
                nft -f - <<END
                table ip lab {
                    set cuts { type ipv4_addr . ipv4_addr; }
                    chain arriving { type filter hook prerouting priority -300; ip saddr . ip daddr @cuts drop; }
                    chain leaving { type filter hook postrouting priority 300; ip saddr . ip daddr @cuts drop; }
                    chain detours { type nat hook prerouting priority -100; ip daddr ROUTER dnat to 127.0.0.1; }
                }
                END
                """.replace("ROUTER", ROUTER));
    }

    Host addHost() throws IOException {
        int number = ++hosts;
        Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; exec sleep infinity").start();
        assertThat(holder.getInputStream().read()).as("the sign of life").isEqualTo('\n');
        Shell.run("""
                ip link add name host%1$d type veth peer name uplink netns %2$d
                ip address add 10.77.%1$d.1/24 dev host%1$d
                ip link set host%1$d up
                nsenter --net --target %2$d ip -batch - <<END
                link set lo up
                address add 10.77.%1$d.2/24 dev uplink
                link set uplink up
                route add default via 10.77.%1$d.1
                END
                """.formatted(number, holder.pid()));
        return new Host("10.77." + number + ".2", holder);
    }

    /** Drops every packet between the two, without a word to either. */
    public void cut(Member one, Member other) {
        cut(one.address(), other.address());
    }

    /** Cuts it off from Postgres and Redis. Clients still reach it. */
    public void cutFromStores(Member node) {
        cut(node.address(), ROUTER);
    }

    public void heal() {
        Shell.run("nft flush set ip lab cuts");
    }

    /** Leads the connections that the nodes make to each other from now on through the line. */
    void delayTo(Member node, DelayLine line) throws IOException {
        for (int port = node.clusterPort(); port <= node.tunnelPort(); port++) {
            detour("ip daddr " + node.address(), port, line.to(new InetSocketAddress(node.address(), port)));
        }
    }

    /** The same for one node's connections to Postgres or Redis. */
    void delayToStore(Member node, int port, DelayLine line) throws IOException {
        detour(
                "ip saddr " + node.address() + " ip daddr " + ROUTER,
                port,
                line.to(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
    }

    private static void detour(String match, int port, int via) {
        Shell.run("nft insert rule ip lab detours %s tcp dport %d dnat to 127.0.0.1:%d".formatted(match, port, via));
    }

    private static void cut(String one, String other) {
        Shell.run("nft add element ip lab cuts '{ %1$s . %2$s, %2$s . %1$s }'".formatted(one, other));
    }
}
