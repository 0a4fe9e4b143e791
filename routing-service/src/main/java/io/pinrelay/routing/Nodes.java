package io.pinrelay.routing;

import static io.pinrelay.routing.rules.NodeState.DOWN;
import static io.pinrelay.routing.rules.NodeState.DRAINING;
import static io.pinrelay.routing.rules.NodeState.UP;

import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.routing.rules.NodeState;
import io.pinrelay.routing.store.NodeRows;
import io.pinrelay.routing.store.NodeTable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.List;

/** What an operator does to nodes, from any process, through Postgres alone. A {@link Refusal}'s message is fit to print. */
public final class Nodes {
    private static final long POLL_MILLIS = 200;

    // Of the nodes that have had one name, only the latest is of interest.
    private static final String LIST = """
            select distinct on (name) *, lease_ends <= clock_timestamp() as expired,
                   (select count(*) from routing.placement p where p.node = n.id and p.term = n.term) as placed
            from routing.node n
            order by name, state = 'down', lease_ends desc""";

    private static final String DRAIN = "update routing.node set state = 'draining' where name = $1 and state = 'up'";

    private static final String RESUME = "update routing.node set state = 'up' where name = $1 and state = 'draining'";

    // Nodes that have died with it cannot store new rosters themselves.
    private static final String REMOVE = """
            with removed as (%s and name = $1 and lease_ends <= clock_timestamp() returning id),
            forgotten as (
                update routing.node n set roster = array_remove(roster, removed.id) from removed
                where n.id <> removed.id and n.state <> 'down')
            select id from removed""".formatted(NodeTable.VOID);

    private final Database database;

    public Nodes(Database database) {
        this.database = database;
    }

    /** By name. */
    public Future<List<NodeSummary>> list() {
        return database.query(LIST, Tuple.tuple())
                .map(rows -> rows.stream().map(Nodes::summary).toList());
    }

    /** Asks a node to hand its accounts over. It then stays up, empty and not ready, until it is resumed or restarted. */
    public Future<Void> drain(String name) {
        return list().map(nodes -> drainable(nodes, name))
                .compose(node -> database.query(DRAIN, Tuple.of(name)))
                .mapEmpty();
    }

    /** Calls a drain off. The accounts that belong on the node come back to it, a few at a time. */
    public Future<Void> resume(String name) {
        return list().map(nodes -> living(nodes, name))
                .compose(node -> database.query(RESUME, Tuple.of(name)))
                .mapEmpty();
    }

    /** Waits until a node that drains has no account left. Fails once it is clear that it will not get there. */
    public Future<Void> awaitDrained(Vertx vertx, String name) {
        return list().compose(nodes -> {
            NodeSummary node = named(nodes, name);
            if (node.state() == UP) {
                throw refusal(name, "is not draining");
            }
            if (node.accounts() == 0) {
                return Future.succeededFuture();
            }
            drainable(nodes, name);
            return vertx.timer(POLL_MILLIS).compose(later -> awaitDrained(vertx, name));
        });
    }

    /** Marks a dead node down, so that its accounts are placed again and it leaves everyone's roster. */
    public Future<Void> remove(String name) {
        return database.query(REMOVE, Tuple.of(name))
                .compose(removed -> removed.size() == 1
                        ? Future.succeededFuture()
                        : list().compose(nodes -> named(nodes, name).state() == DOWN
                                ? Future.succeededFuture()
                                : Future.failedFuture(refusal(name, "is alive: drain it or stop it instead"))));
    }

    private static NodeSummary living(List<NodeSummary> nodes, String name) {
        NodeSummary node = named(nodes, name);
        if (node.state() == DOWN) {
            throw refusal(name, "is down");
        }
        if (node.expired()) {
            throw refusal(name, "does not renew its lease: remove it if it is dead");
        }
        return node;
    }

    private static NodeSummary drainable(List<NodeSummary> nodes, String name) {
        NodeSummary node = living(nodes, name);
        if (nodes.stream().noneMatch(other -> !other.equals(node) && other.state() == UP && !other.expired())) {
            throw refusal(
                    name,
                    (node.state() == DRAINING ? "keeps its accounts for now" : "cannot drain")
                            + ": no other node is up");
        }
        return node;
    }

    static NodeSummary named(List<NodeSummary> nodes, String name) {
        return nodes.stream()
                .filter(node -> node.name().equals(name))
                .findAny()
                .orElseThrow(() -> Refusal.missing("node \"" + name + "\" does not exist"));
    }

    static Refusal refusal(String name, String why) {
        return Refusal.taken("node \"" + name + "\" " + why);
    }

    private static NodeSummary summary(Row row) {
        NodeState state = NodeState.of(row.getString("state"));
        return new NodeSummary(
                row.getString("name"),
                row.getString("region"),
                state,
                row.getBoolean("expired"),
                NodeRows.clusterAddress(row),
                row.getString("public_host"),
                row.getInteger("plain_port"),
                row.getInteger("tls_port"),
                row.getLong("placed"),
                state == DOWN ? 0 : row.getInteger("connections"));
    }
}
