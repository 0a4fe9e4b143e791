package io.pinrelay.routing.store;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.NodeState;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The leases, as nodes use them. */
public final class NodeTable {
    /** The one change that ends a lease and every placement under it. */
    public static final String VOID = "update routing.node set state = 'down', term = term + 1 where state <> 'down'";

    /** Taking a lease is some twenty round trips on a new connection, perhaps from another continent. */
    private static final Duration TAKING = Duration.ofSeconds(30);

    private static final String ENDS = "clock_timestamp() + interval '" + Lease.MILLIS + " ms'";
    private static final String STANDS = "id = $1 and incarnation = $2 and term = $3 and state <> 'down'";
    private static final String READ = "select *, clock_timestamp() as read_at from routing.node";

    // Not a lock on the table, with which a node that froze while starting would hold up every renewal.
    private static final String ONE_AT_A_TIME = "select pg_advisory_xact_lock('routing.node'::regclass::oid::bigint)";

    private static final String RIVALS = "id <> $1 and (name = $2 or not $3 or cluster_host is null)";

    private static final String TAKE = """
            insert into routing.node (id, name, region, state, cluster_host, cluster_port, loops, public_host,
                                      plain_port, tls_port, incarnation, term, lease_ends, roster)
            values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, 1, 1, %s,
                    array(select id from routing.node where state <> 'down' and id <> $1) || $1::uuid)
            on conflict (id) do update
            set name = $2, region = $3, state = $4, cluster_host = $5, cluster_port = $6, loops = $7, public_host = $8,
                plain_port = $9, tls_port = $10, incarnation = coalesce($11, node.incarnation + 1),
                lease_ends = excluded.lease_ends, roster = excluded.roster, open = false, sees = '{}', connections = 0
            where node.incarnation = coalesce($11, node.incarnation)""".formatted(ENDS);

    private static final String RENEW = """
            with renewed as (
                update routing.node
                set lease_ends = %s, open = $4, sees = $5, connections = $6,
                    roster = array(select id from routing.node where state <> 'down'),
                    accounts = (select count(*) from routing.placement where node = $1 and term = $3)
                where %s
                returning *)
            select *, clock_timestamp() as read_at from renewed
            union all
            %s where id not in (select id from renewed)""".formatted(ENDS, STANDS, READ);

    private final Database database;

    public NodeTable(Database database) {
        this.database = database;
    }

    /** Takes the lease for a new process, and reads all nodes. Fails with a StartFailure if a rival's still runs. */
    public Future<List<NodeRecord>> take(NodeIdentity self) {
        return take(self, NodeState.UP, null);
    }

    /** The same for a process whose lease was voided. It fails if a newer one has started meanwhile. */
    public Future<List<NodeRecord>> rejoin(NodeIdentity self, Lease voided, NodeState state) {
        return take(self, state, voided.incarnation());
    }

    /** Renews the lease if it still stands, and reads all nodes either way. */
    public Future<List<NodeRecord>> renew(Lease lease, boolean open, Set<UUID> sees, int connections) {
        Tuple arguments = arguments(lease)
                .addBoolean(open)
                .addArrayOfUUID(sees.toArray(UUID[]::new))
                .addInteger(connections);
        return database.query(RENEW, arguments).map(NodeRows::records);
    }

    public Future<List<NodeRecord>> read() {
        return database.query(READ, Tuple.tuple()).map(NodeRows::records);
    }

    /** Voids a lease unless it was renewed since it was read, and tells whether it did. */
    public Future<Boolean> takeOver(NodeRecord node) {
        return update(
                VOID + " and id = $1 and lease_ends = $2",
                Tuple.of(node.id(), node.leaseEnds().atOffset(ZoneOffset.UTC)));
    }

    public Future<Boolean> voidLease(Lease lease) {
        return update(VOID + " and " + STANDS, arguments(lease));
    }

    public Future<Boolean> markDraining(Lease lease) {
        return update("update routing.node set state = 'draining' where " + STANDS, arguments(lease));
    }

    /** A clean stop keeps the term: what nobody has placed again by the next start is still this node's. */
    public Future<Boolean> release(Lease lease) {
        return update("update routing.node set state = 'down' where " + STANDS, arguments(lease));
    }

    private Future<List<NodeRecord>> take(NodeIdentity self, NodeState state, @Nullable Long incarnation) {
        InetSocketAddress address = self.clusterAddress();
        Tuple rivals = Tuple.of(self.id(), self.name(), self.isClustered());
        Tuple row = Tuple.of(self.id(), self.name(), self.region(), state.toString())
                .addString(address == null ? null : address.getHostString())
                .addInteger(address == null ? null : address.getPort())
                .addInteger(self.loops())
                .addString(self.publicHost())
                .addInteger(self.plainPort())
                .addInteger(self.tlsPort())
                .addLong(incarnation);
        return database.transaction(
                TAKING,
                sql -> run(sql, ONE_AT_A_TIME, Tuple.tuple())
                        .compose(
                                locked -> run(sql, VOID + " and lease_ends <= clock_timestamp() and " + RIVALS, rivals))
                        .compose(voided -> run(sql, READ + " where state <> 'down' and " + RIVALS, rivals))
                        .compose(living -> living.size() == 0
                                ? run(sql, TAKE, row)
                                : Future.failedFuture(refusal(
                                        self,
                                        NodeRows.records(living).getFirst().identity())))
                        .compose(taken -> taken.rowCount() == 1
                                ? run(sql, READ, Tuple.tuple())
                                : Future.failedFuture("a newer process has this node's id"))
                        .map(NodeRows::records));
    }

    private static StartFailure refusal(NodeIdentity self, NodeIdentity rival) {
        String problem = self.isClustered() && rival.isClustered()
                ? "another node is named \"%s\": choose another name, stop that node"
                : "the database is in use by node \"%s\", and nodes can share it only if each has a cluster address:"
                        + " stop that node";
        return new StartFailure(
                problem.formatted(rival.name()) + ", or wait " + Lease.MILLIS / 1000 + " s if it has just died");
    }

    private Future<Boolean> update(String sql, Tuple arguments) {
        return database.query(sql, arguments).map(rows -> rows.rowCount() == 1);
    }

    private static Future<RowSet<Row>> run(SqlClient transaction, String sql, Tuple arguments) {
        return transaction.preparedQuery(sql).execute(arguments);
    }

    static Tuple arguments(Lease lease) {
        return Tuple.tuple().addUUID(lease.node()).addLong(lease.incarnation()).addLong(lease.term());
    }
}
