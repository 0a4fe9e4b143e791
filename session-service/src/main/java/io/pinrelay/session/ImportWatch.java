package io.pinrelay.session;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.live.LiveAccount;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets go of the accounts that an import has changed behind this node's back, so that they load afresh. It is soon enough
 * for the login of a new board to succeed while that is still being retried.
 */
record ImportWatch(Database database, Shards shards, Tenants tenants) {
    void start(Vertx vertx) {
        Trouble trouble = new Trouble(ImportWatch.class, "Cannot look for accounts that an import has changed");
        new Lookback(database, "account, ended_epoch", "session.imported", "ended_at", trouble)
                .start(vertx, this::release);
    }

    private Future<Void> release(RowSet<Row> rows) {
        List<Tenure> ended = rows.stream()
                .filter(row -> row.getLong("account") != null)
                .map(row -> new Tenure(row.getLong("account"), row.getLong("ended_epoch")))
                .toList();
        return shards.gather(shard -> ended.stream()
                        .filter(tenure -> isStale(shard.home().find(tenure.account()), tenure))
                        .map(Tenure::account)
                        .toList())
                .compose(stale -> stale.isEmpty()
                        ? Future.succeededFuture()
                        : tenants.handOver(stale, () -> Future.succeededFuture(Map.of())));
    }

    private static boolean isStale(@Nullable LiveAccount account, Tenure ended) {
        return account != null && account.epoch() <= ended.epoch();
    }
}
