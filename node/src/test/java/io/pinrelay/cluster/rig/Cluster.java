package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.QuickStart;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.testkit.TestRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.FileUtils;

/**
 * Three {@code ./pinrelay} processes, each alone in the region that it is named after, with a Postgres and a Redis. They
 * have no public host, so they tunnel. In a {@link Sandbox} each has a host of its own, and otherwise all use loopback.
 */
public final class Cluster implements AutoCloseable {
    /** Where the nodes' output is left. */
    static final Path LOGS = Path.of("target", "cluster-logs");

    private static final String SEE_ALL = """
            with live as (select * from routing.node where state = 'up' and open and lease_ends > now())
            select name from live where array(select id from live) <@ (sees || id)
            """;

    /** A renewal also reads all nodes. */
    private static final String NOT_RENEWED_SINCE =
            "select name from routing.node where state = 'up' and lease_ends < timestamptz '%s' + interval '%d ms'";

    private static final String LEASES = "select concat_ws(' ', id, incarnation, term) from routing.node order by id";

    public final Postgres postgres;
    public final TestRedis redis = new TestRedis();
    public final Member eu;
    public final Member us;
    public final Member ap;

    private final String label;
    private final String javaOptions;
    private final Path folder = Files.createTempDirectory("pinrelay-cluster");
    private final Network network = Sandbox.isInside() ? new Network() : null;
    private final List<Member> members = new ArrayList<>();
    private int installations;
    private List<String> knownToAll = List.of();

    /** Its nodes start quickly, and fit side by side. */
    public Cluster(String label) throws IOException {
        this(label, QuickStart.javaOptions());
    }

    /** No node runs until {@link #start}. The label names the logs. */
    public Cluster(String label, String javaOptions) throws IOException {
        this.label = label;
        this.javaOptions = javaOptions;
        postgres = new Postgres(folder.resolve("database"));
        eu = add("eu", "eu");
        us = add("us", "us");
        ap = add("ap", "ap");
    }

    /** Installs one more node, and does not start it. */
    public Member add(String name, String region) throws IOException {
        var installation = new Installation(folder.resolve("node" + ++installations));
        QuickStart.certificate().forEach(installation::with);
        String address = "127.0.0.1";
        String stores = address;
        if (network != null) {
            Network.Host host = network.addHost();
            installation.through(host.enter());
            address = host.address();
            stores = Network.ROUTER;
        }
        Member member = new Member(name, region, address, installation)
                .with("DATABASE_URL", postgres.urlFor(name, stores))
                .with("REDIS_URL", "redis://" + stores + ":" + redis.port())
                .with("REGISTRATION", "open")
                .with("SIGNUP_RATE", 100_000)
                .with("MESSAGE_RATE", 100_000)
                .with("JAVA_OPTS", javaOptions);
        members.add(member);
        return member;
    }

    /** Starts all nodes at the same moment, on an empty database. */
    public void start() throws IOException {
        mend();
        postgres.startAudit();
    }

    /** Starts or wakes whatever does not run, and waits until the cluster is whole. */
    public void mend() throws IOException {
        postgres.start();
        redis.start();
        for (Member member : members) {
            member.thaw();
            if (!member.isRunning()) {
                member.launch();
            }
        }
        awaitWhole();
    }

    /** Waits until every node is ready, holds a lease, sees all the others, and has read the same of them. */
    public void awaitWhole() {
        members.forEach(Member::awaitReady);
        eventually(() -> assertThat(postgres.column(SEE_ALL))
                .as("the nodes that see all")
                .containsExactlyInAnyOrderElementsOf(
                        members.stream().map(Member::name).toList()));

        List<String> leases = postgres.column(LEASES);
        if (!leases.equals(knownToAll)) {
            String now = postgres.value("select now()");
            eventually(() -> assertThat(postgres.column(NOT_RENEWED_SINCE, now, Lease.MILLIS))
                    .as("the nodes whose reading is old")
                    .isEmpty());
            knownToAll = leases;
        }
    }

    /** Takes a node out for good. */
    public void retire(Member member) throws IOException, InterruptedException {
        members.remove(member);
        try {
            if (member.isRunning()) {
                member.stop();
            }
        } finally {
            uninstall(member);
        }
    }

    public List<Member> members() {
        return List.copyOf(members);
    }

    public List<Member> others(Member member) {
        return members.stream().filter(other -> !other.equals(member)).toList();
    }

    public Member named(String name) {
        return members.stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No such node: " + name));
    }

    public Network network() {
        return Objects.requireNonNull(network, "only a cluster in a sandbox has a network");
    }

    /** Puts one line between all regions, with Postgres and Redis in eu. Call it before the start. */
    public DelayLine spreadOut() throws IOException {
        var line = new DelayLine();
        for (Member member : members) {
            network().delayTo(member, line);
        }
        for (Member member : others(eu)) {
            network().delayToStore(member, postgres.port(), line);
            network().delayToStore(member, redis.port(), line);
        }
        return line;
    }

    @Override
    public void close() throws IOException {
        try (postgres;
                redis) {
            for (Member member : members) {
                uninstall(member);
            }
        }
        FileUtils.deleteDirectory(folder.toFile());
    }

    private void uninstall(Member member) throws IOException {
        member.uninstall();
        Files.writeString(Files.createDirectories(LOGS).resolve(label + "-" + member + ".log"), member.log());
    }
}
