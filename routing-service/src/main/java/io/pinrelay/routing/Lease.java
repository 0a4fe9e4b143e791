package io.pinrelay.routing;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.UUID;

/**
 * One process's right to serve. Running out only lets another node end it: until one does, it can be renewed, so a
 * node that was cut off from Postgres carries on when Postgres returns.
 */
record Lease(Database database, UUID node, long incarnation) {
    /** Longer than a transaction that holds the fence may take. */
    static final Duration TERM = Duration.ofSeconds(15);

    private static final String ENDS = "clock_timestamp() + interval '" + TERM.toSeconds() + " seconds'";

    /** Takes the only lease of the database, unless another node's still runs. */
    static Future<Lease> takeAlone(Database database, NodeIdentity self) {
        return database.transaction(sql -> sql.query("lock table routing.node in share row exclusive mode")
                .execute()
                .compose(locked -> refuseRival(sql, self))
                .compose(alone -> sql.query("update routing.node set state = 'down' where state = 'up'")
                        .execute())
                .compose(voided ->
                        sql.preparedQuery("""
                                insert into routing.node (id, name, region, state, incarnation, lease_ends)
                                values ($1, $2, $3, 'up', 1, %s)
                                on conflict (id) do update
                                set name = $2, region = $3, state = 'up', incarnation = node.incarnation + 1,
                                    lease_ends = excluded.lease_ends
                                returning incarnation""".formatted(ENDS)).execute(Tuple.of(self.id(), self.name(), self.region())))
                .map(rows ->
                        new Lease(database, self.id(), rows.iterator().next().getLong(0))));
    }

    private static Future<RowSet<Row>> refuseRival(SqlClient sql, NodeIdentity self) {
        return sql.preparedQuery(
                        "select name from routing.node where id <> $1 and state = 'up' and lease_ends > clock_timestamp()")
                .execute(Tuple.of(self.id()))
                .compose(rivals -> rivals.size() == 0
                        ? Future.succeededFuture(rivals)
                        : Future.failedFuture(new StartFailure(
                                "the database is in use by node \"%s\": stop that node, or wait %d s if it has just died"
                                        .formatted(rivals.iterator().next().getString(0), TERM.toSeconds()))));
    }

    /** False if another process has ended this lease. */
    Future<Boolean> renew() {
        return update("lease_ends = " + ENDS);
    }

    Future<Void> release() {
        return update("state = 'down'").mapEmpty();
    }

    private Future<Boolean> update(String change) {
        return database.query(
                        "update routing.node set " + change + " where id = $1 and incarnation = $2 and state = 'up'",
                        Tuple.of(node, incarnation))
                .map(rows -> rows.rowCount() == 1);
    }
}
