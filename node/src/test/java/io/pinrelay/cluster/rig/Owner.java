package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.List;
import java.util.function.Function;

/** An account with one active dashboard, which has devices 0 and 1, and a button on V1 of the first. */
public record Owner(Cluster cluster, long id, Credentials credentials, List<String> tokens) {
    /** Its app has first come by this node, and none of its devices has connected yet. */
    public static Owner registeredAt(Cluster cluster, Member node) {
        Credentials credentials = Credentials.fresh();
        cluster.postgres.addUser(credentials);
        try (Account account = Account.login(node.endpoint(), credentials)) {
            account.with(dashboard(onPin("BUTTON", 1, "V1")));
            long id = cluster.postgres.number("select id from session.account where email = '%s'", credentials.email());
            return new Owner(cluster, id, credentials, List.of(account.token(0), account.token(1)));
        }
    }

    /** Its first device has entered by this node, so later ones do not move it. */
    public static Owner homedAt(Cluster cluster, Member node) {
        Owner owner = registeredAt(cluster, node);
        node.endpoint().device().login(owner.tokens.get(1)).hangUp();
        assertThat(owner.home()).isEqualTo(node);
        return owner;
    }

    public String token() {
        return tokens.get(0);
    }

    /** The node that Postgres names. */
    public Member home() {
        return cluster.named(cluster.postgres.value(
                "select name from routing.placement join routing.node on id = node where account = %d", id));
    }

    /** Device 0. Its heartbeat is so slow that no test sees it closed for silence. */
    public Device device(Member entry) {
        Device device = entry.endpoint().device().login(token());
        device.send(17, 2, "h-beat·300·buff-in·1024");
        Pair.skipTo(device, Frame.response(2, 200));
        return device;
    }

    public App app(Member entry) {
        return entry.endpoint().app().login(credentials);
    }

    /** Logs both in at the first try, and proves that they meet. */
    public Pair meet(Member deviceEntry, Member appEntry) {
        Device device = device(deviceEntry);
        try {
            return new Pair(device, app(appEntry)).relay();
        } catch (AssertionError | RuntimeException e) {
            device.close();
            throw e;
        }
    }

    /** Reconnects both until they meet. */
    public Pair meetAgain(Member deviceEntry, Member appEntry) {
        return firstSuccess(() -> meet(deviceEntry, appEntry));
    }

    /**
     * The first answer that arrives through this node. An account that was taken over returns to its region when the cluster
     * sees fit, which closes its connections.
     */
    public <T> T askThrough(Member entry, Function<Pair, T> question) {
        return firstSuccess(() -> {
            try (Pair pair = meet(entry, entry)) {
                return question.apply(pair);
            }
        });
    }

    /** Proves that every node leads to the same live home. */
    public void assertOneHome() {
        List<Member> nodes = cluster.members();
        for (int i = 0; i < nodes.size(); i++) {
            meetAgain(nodes.get(i), nodes.get((i + 1) % nodes.size())).close();
        }
    }

    /** Waits until Postgres holds this value for one of the account's pins. */
    public void awaitStored(String value) {
        eventually(() -> assertThat(cluster.postgres.number(
                        "select count(*) from session.cell join session.target on key = target"
                                + " where account = %d and position('%s' in state) > 0",
                        id, value))
                .as("stored pins that hold " + value)
                .isPositive());
    }

    /** The dashboard as Postgres has it. */
    public String storedDashboard() {
        return cluster.postgres.value("select document from session.dashboard where account = %d", id);
    }
}
