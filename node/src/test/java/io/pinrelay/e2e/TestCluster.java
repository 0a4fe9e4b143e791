package io.pinrelay.e2e;

import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Two nodes in this JVM, with one clock. Each is a region, named like the node. */
final class TestCluster implements AutoCloseable {
    private static final String READY = "from routing.node where state = 'up' and open and cardinality(sees) = 2";

    final TestPostgres postgres = TestNode.newDatabase();
    final Outside outside = outside();
    final TestNode home;
    final TestNode other;
    private Credentials livesAtOther;

    TestCluster() {
        var clock = new HandClock();
        home = new TestNode(postgres, settings("home"), clock);
        other = new TestNode(postgres, settings("other"), clock);
        awaitBoth();
    }

    /** Otherwise the first device to come in by the other node would draw the account to that region. */
    void keepAccountsWhereTheyAre() {
        postgres.execute("update routing.placement set drawn = true where not drawn");
    }

    /** The last step of a drain is to close the tunnels that pass through, so one is opened to tell of that. */
    void drainHome() {
        try (App passingThrough = home.endpoint().app().login(livesAtOther())) {

            postgres.execute("update routing.node set state = 'draining' where name = 'home' and state = 'up'");
            await().until(() -> postgres.number("""
                select count(*) from routing.placement p join routing.node n on n.id = p.node and n.term = p.term
                where name = 'home'""") == 0);
            passingThrough.expectClosed();
        }
    }

    /** Undoes a drain, and waits out whatever else has parted the nodes, such as a stall of the machine. */
    void makeWhole() {
        if (!bothAreReady()) {
            postgres.execute("update routing.node set state = 'up' where name = 'home' and state = 'draining'");
            Api probe = Api.anonymous(home.endpoint());
            await().until(() -> probe.get("//readyz").status() == 200);
            awaitBoth();
        }
    }

    @Override
    public void close() throws IOException {
        other.close();
        home.close();
        outside.close();
    }

    private Credentials livesAtOther() {
        if (livesAtOther == null) {
            try (Account account = other.newAccount()) {
                livesAtOther = account.credentials();
            }
        }
        return livesAtOther;
    }

    /** Until each has told Postgres that it sees the other, and then has read that. */
    private void awaitBoth() {
        await().until(this::bothAreReady);
        String millis = "select (extract(epoch from %s(lease_ends)) * 1000)::bigint " + READY;
        long latest = postgres.number(millis.formatted("max"));
        await().until(() -> postgres.number(millis.formatted("min")) > latest + 1000);
    }

    private boolean bothAreReady() {
        return postgres.number("select count(*) " + READY) == 2;
    }

    private Map<String, String> settings(String name) {
        int first = FreePorts.take(5);
        var settings = TestNode.generousWith(Map.of(
                "PINRELAY_NODE",
                name,
                "PINRELAY_REGION",
                name,
                "PINRELAY_PUBLIC_HOST",
                "127.0.0.1",
                "PINRELAY_PORTS",
                Integer.toString(first),
                "PINRELAY_TLS_PORTS",
                Integer.toString(first + 1),
                "PINRELAY_CLUSTER_ADDRESS",
                "127.0.0.1:" + (first + 2)));
        settings.putAll(outside.settings());
        return settings;
    }

    private static Outside outside() {
        try {
            return new Outside();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
