package io.pinrelay.cluster.rig;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.AccountCopies;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Credentials;
import java.util.List;
import java.util.stream.IntStream;

/** The devices of many {@link AccountCopies}. */
public final class Fleet {
    /** A device, with the id of its series for V0. */
    public record Unit(String token, long series, Member home) {}

    private static final int PIN_BITS = 10;

    private Fleet() {}

    /** Accounts whose devices have long since settled on this home. */
    public static List<Unit> homedAt(Cluster cluster, Member home, int accounts, int devicesEach) {
        ObjectNode dashboard = dashboard();
        dashboard
                .putArray("devices")
                .addAll(IntStream.range(0, devicesEach)
                        .mapToObj(id -> device(id))
                        .toList());
        Credentials model = Credentials.fresh();
        cluster.postgres.addUser(model);
        try (Account account = Account.login(home.endpoint(), model).with(dashboard)) {
            account.device(0);
        }
        List<Unit> units = cluster.postgres.column(AccountCopies.statement(model.email(), accounts)).stream()
                .map(AccountCopies.Device::of)
                .map(copy -> new Unit(copy.token(), copy.series() << PIN_BITS | Board.PIN.index(), home))
                .toList();
        cluster.postgres.value("analyze");
        return units;
    }

    /** An equal share of the accounts on each node. */
    public static List<Unit> everywhere(Cluster cluster, int accounts, int devicesEach) {
        List<Member> nodes = cluster.members();
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> homedAt(cluster, nodes.get(i), (accounts + i) / nodes.size(), devicesEach))
                .flatMap(List::stream)
                .toList();
    }
}
