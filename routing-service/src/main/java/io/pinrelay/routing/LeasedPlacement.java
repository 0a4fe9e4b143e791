package io.pinrelay.routing;

import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** The placement table, as the holder of one lease may use it. */
record LeasedPlacement(Database database, Lease lease) implements Placement {
    private static final String CLAIM = """
            insert into routing.placement (account, node, epoch)
            select $1, id, 1 from routing.node where id = $2 and incarnation = $3 and state = 'up'
            on conflict (account) do update set node = excluded.node, epoch = placement.epoch + 1
            returning epoch""";

    // A tenure outlasts a restart of its node, so that what the node had spooled can still be written.
    private static final String LOCK = """
            select account, epoch from routing.placement
            where node = $1 and (account, epoch) in (select * from unnest($2::bigint[], $3::bigint[]))
            order by account
            for share""";

    @Override
    public Future<Tenure> claim(long account) {
        return database.query(CLAIM, Tuple.of(account, lease.node(), lease.incarnation()))
                .compose(rows -> rows.size() == 0
                        ? Future.failedFuture("this node has lost its lease")
                        : Future.succeededFuture(
                                new Tenure(account, rows.iterator().next().getLong(0))));
    }

    @Override
    public Future<Set<Tenure>> lock(SqlClient transaction, Collection<Tenure> tenures) {
        Long[] accounts = tenures.stream().map(Tenure::account).toArray(Long[]::new);
        Long[] epochs = tenures.stream().map(Tenure::epoch).toArray(Long[]::new);
        return transaction
                .preparedQuery(LOCK)
                .execute(Tuple.of(lease.node(), accounts, epochs))
                .map(rows -> rows.stream()
                        .map(row -> new Tenure(row.getLong(0), row.getLong(1)))
                        .collect(Collectors.toSet()));
    }
}
