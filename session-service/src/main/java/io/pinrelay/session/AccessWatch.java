package io.pinrelay.session;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.Expulsion;
import io.pinrelay.session.live.Home;
import io.pinrelay.session.user.Credential;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Map;

/**
 * Logs out the apps of accounts whose password has changed, and puts disabled accounts out of memory. It looks in
 * Postgres, since the command line changes accounts behind the node's back. The service's context owns its timer.
 */
public final class AccessWatch {
    private static final String ONE = "select " + Credential.COLUMNS + " from session.account where id = $1";

    private final Database database;
    private final Shards shards;
    private final Tenants tenants;

    AccessWatch(Database database, Shards shards, Tenants tenants) {
        this.database = database;
        this.shards = shards;
        this.tenants = tenants;
    }

    /** The timer ends with the service. */
    void start(Vertx vertx) {
        Trouble trouble = new Trouble(AccessWatch.class, "Cannot look for new passwords and disabled users");
        new Lookback(database, Credential.COLUMNS, "session.account", "access_changed_at", trouble)
                .start(vertx, this::apply);
    }

    /** Any thread may call this. */
    public Future<Void> lookAt(long account) {
        return database.query(ONE, Tuple.of(account)).compose(this::apply);
    }

    private Future<Void> apply(RowSet<Row> rows) {
        List<Credential> changed = rows.stream()
                .filter(row -> row.getLong("id") != null)
                .map(Credential::of)
                .toList();
        return shards.gather(shard -> use(shard.home(), changed))
                .compose(disabled -> disabled.isEmpty() ? Future.succeededFuture() : expel(disabled));
    }

    /** Gives the disabled accounts that this loop has in memory. */
    private static List<Long> use(Home home, List<Credential> changed) {
        List<Long> disabled = changed.stream()
                .filter(Credential::disabled)
                .map(Credential::account)
                .filter(account -> home.find(account) != null)
                .toList();
        disabled.forEach(account -> Expulsion.begin(home, account, Ending.DISABLED));
        changed.forEach(home::useCredential);
        return disabled;
    }

    /** A hand-over to nowhere stores the last values. A disabled account does not load, so its clients stay out. */
    private Future<Void> expel(List<Long> accounts) {
        return tenants.handOver(accounts, () -> Future.succeededFuture(Map.of()));
    }
}
