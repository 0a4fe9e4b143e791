package io.pinrelay.cluster.scenario;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.since;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Gdnsd;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.cluster.rig.Waiting;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** A cluster behind a real gdnsd, as {@code pinrelay dns} sets it up. Each node has a loopback address of its own. */
public final class GeoDns implements AutoCloseable {
    public static final String ENTRY = "relay.example.com";
    public static final String EUROPE = "192.0.2.0/24";
    public static final String AMERICA = "198.51.100.0/24";
    public static final String ASIA = "203.0.113.0/24";

    /** How long the C++ firmware waits after a failure. */
    private static final Duration RETRY = Duration.ofSeconds(5);

    public enum Patience {
        /** The device's resolver keeps nothing, and the device never pauses. */
        NONE,

        /**
         * The resolver fetches the dead address just before gdnsd drops it, and keeps it for its whole TTL. The device
         * fails once more just before that ends.
         */
        WORST_CASE
    }

    public record Times(Duration untilNamesMoved, Duration untilDeviceIsBack) {}

    /** @param expires on {@link System#nanoTime} */
    private record Cached(String address, long expires) {}

    public final Gdnsd gdnsd = new Gdnsd();

    private final Cluster cluster;
    private final Path map = gdnsd.folder().resolve("map");
    private final Map<String, Cached> resolver = new HashMap<>();

    /** The name that the device dials. As firmware does, it keeps the last that it was redirected to. */
    private String host = ENTRY;

    /** Starts the cluster, and gdnsd. */
    public GeoDns(Cluster cluster) throws IOException, InterruptedException {
        this.cluster = cluster;
        var text = new StringBuilder("""
                nameserver ns1.example.com
                nameserver ns2.example.com
                region eu 50.1 8.7
                region us 38.9 -77.0
                region ap 1.3 103.9
                network eu %s
                network us %s
                network ap %s
                """.formatted(EUROPE, AMERICA, ASIA));
        Endpoint ports = cluster.eu.endpoint();
        int last = 10;
        for (Member node : cluster.members()) {
            node.listenAt(new Endpoint("127.0.0." + ++last, ports.plainPort(), ports.tlsPort()))
                    .with("ENTRY_HOST", ENTRY)
                    .with("PUBLIC_HOST", nameOf(node));
            text.append("node %s %s\n".formatted(node, node.address()));
        }
        Files.writeString(map, text);
        cluster.start();
        writeFiles();
        gdnsd.restart();
    }

    public static String nameOf(Member node) {
        return node + "." + ENTRY;
    }

    /** Runs {@code pinrelay dns}, and returns what it prints. */
    public String writeFiles() throws IOException, InterruptedException {
        return cluster.us
                .command("dns", map.toString(), gdnsd.folder().toString())
                .succeeds();
    }

    /** Kills eu, to which a device in Asia has been redirected. */
    public Times killHome(Patience patience) throws InterruptedException {
        Owner owner = Owner.homedAt(cluster, cluster.eu);
        try (var before = new Pair(logIn(owner), owner.app(cluster.ap))) {
            assertThat(host).isEqualTo(nameOf(cluster.eu));
            before.relay();

            long start = System.nanoTime();
            cluster.eu.kill();
            awaitMove();
            Duration untilNamesMoved = since(start);
            if (patience == Patience.WORST_CASE) {
                Thread.sleep(Duration.ofNanos(resolver.get(host).expires() - System.nanoTime())
                                .toMillis()
                        - 200);
                assertThatThrownBy(() -> logIn(owner)).hasRootCauseInstanceOf(ConnectException.class);
                Thread.sleep(RETRY.toMillis());
            } else {
                resolver.clear();
            }
            Device device = patience == Patience.NONE ? Waiting.firstSuccess(() -> logIn(owner)) : logIn(owner);
            try (var after = new Pair(device, owner.app(cluster.ap))) {
                after.relay();
                return new Times(untilNamesMoved, since(start));
            }
        }
    }

    @Override
    public void close() throws IOException {
        gdnsd.close();
    }

    /** Leaves the last answer with the dead address in the resolver. Us is nearer to eu than ap is. */
    private void awaitMove() {
        eventually(() -> {
            Cached answer = fetch(host);
            if (answer.address().equals(cluster.eu.address())) {
                resolver.put(host, answer);
            }
            assertThat(answer.address()).isEqualTo(cluster.us.address());
        });
        assertThat(gdnsd.addresses(ENTRY, EUROPE)).containsExactly(cluster.us.address());
    }

    private Device logIn(Owner owner) {
        int port = cluster.eu.endpoint().plainPort();
        for (int dials = 0; dials < 4; dials++) {
            Device device = new Endpoint(resolve(host), port, 0).device();
            Frame reply = device.request(29, owner.token());
            if (reply.command() == 0 && reply.status() == 200) {
                return device;
            }
            device.close();
            assertThat(reply.command()).as("%s", reply).isEqualTo(41);
            assertThat(reply.text()).endsWith("·" + port);
            host = reply.text().split("·", 2)[0];
        }
        throw new AssertionError("a redirect loop at " + host);
    }

    private String resolve(String name) {
        return resolver.compute(
                        name, (key, kept) -> kept == null || kept.expires() - System.nanoTime() < 0 ? fetch(key) : kept)
                .address();
    }

    private Cached fetch(String name) {
        Gdnsd.Answer answer = gdnsd.ask(name, "A", ASIA);
        assertThat(answer.data()).as(name).hasSize(1);
        return new Cached(answer.data().get(0), System.nanoTime() + answer.ttl().toNanos());
    }
}
