package io.pinrelay.routing;

import io.pinrelay.core.placement.ClusterControl;
import io.pinrelay.core.placement.Whereabouts;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.routing.homes.Relocations;
import io.pinrelay.routing.rules.NodeState;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The web API's hold on the cluster: what the command line does to {@link Nodes}, and the moves of single accounts. */
public final class Helm implements ClusterControl, Whereabouts {
    // A single node is every account's home, also of those that it has never loaded.
    private static final String RESIDENCES = """
            select account, p.region, a.node as anchor, coalesce($2, n.name) as node
            from unnest($1::bigint[]) wanted (account)
            left join routing.placement p using (account)
            left join routing.anchor a using (account)
            left join routing.node n on n.id = p.node and n.term = p.term and n.state <> 'down'""";

    private final Database database;
    private final Nodes nodes;
    private final NodeIdentity self;
    private final Relocations relocations;

    Helm(Database database, NodeIdentity self, Relocations relocations) {
        this.database = database;
        this.nodes = new Nodes(database);
        this.self = self;
        this.relocations = relocations;
    }

    @Override
    public Future<List<Node>> nodes() {
        return nodes.list().map(all -> all.stream().map(Helm::node).toList());
    }

    @Override
    public Future<Void> drain(String node) {
        return nodes.drain(node);
    }

    @Override
    public Future<Void> resume(String node) {
        return nodes.resume(node);
    }

    @Override
    public Future<Void> remove(String node) {
        return nodes.remove(node);
    }

    @Override
    public Future<Map<Long, String>> nodesOf(Collection<Long> accounts) {
        return residences(accounts)
                .map(rows -> rows.stream()
                        .filter(row -> row.getString("node") != null)
                        .collect(Collectors.toMap(
                                row -> row.getLong("account"), row -> row.getString("node"), (one, same) -> one)));
    }

    @Override
    public Future<Residence> residenceOf(long account) {
        return residences(List.of(account)).map(rows -> {
            Row row = rows.iterator().next();
            return new Residence(row.getString("node"), row.getString("region"), row.getString("anchor"));
        });
    }

    @Override
    public Future<Void> assignToNode(long account, String name) {
        return nodes.list().compose(all -> {
            Node node = node(Nodes.named(all, name));
            if (!node.takesAccounts()) {
                throw Nodes.refusal(
                        name, "is " + (node.silent() ? "silent" : node.state()) + ", and takes no accounts");
            }
            return relocations.assign(account, node.region(), name);
        });
    }

    @Override
    public Future<Void> assignToRegion(long account, String region) {
        return nodes().compose(all -> {
            List<Node> there =
                    all.stream().filter(node -> node.region().equals(region)).toList();
            if (there.isEmpty()) {
                throw Refusal.missing("no node is in region \"" + region + "\"");
            }
            if (there.stream().noneMatch(Node::takesAccounts)) {
                throw Refusal.taken("no node of region \"" + region + "\" is up");
            }
            return relocations.assign(account, region, null);
        });
    }

    @Override
    public Future<Residence> bringHome(long account) {
        return relocations.bring(account).compose(moved -> residenceOf(account));
    }

    private Future<RowSet<Row>> residences(Collection<Long> accounts) {
        return database.query(
                RESIDENCES,
                Tuple.tuple()
                        .addArrayOfLong(accounts.toArray(Long[]::new))
                        .addString(self.isClustered() ? null : self.name()));
    }

    private static Node node(NodeSummary node) {
        return new Node(
                node.name(),
                node.region(),
                node.state().toString(),
                node.expired() && node.state() != NodeState.DOWN,
                node.accounts(),
                node.connections(),
                node.publicHost());
    }
}
