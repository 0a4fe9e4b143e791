package io.pinrelay.session.store;

import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Commits the edits of accounts, behind the fence. */
public final class AccountStore {
    private static final String ADVANCE =
            "update session.account set revision = $2 + 1, keys_used = $3 where id = $1 and revision = $2::bigint";
    private static final String SETTLE = """
            update session.account set revision = case when revision = $2 then revision + 2 else revision end
            where id = $1 returning revision
            """;
    private static final String WRITE_DASHBOARD = """
            with gone as (delete from session.target where key = any($4))
            insert into session.dashboard (account, id, document, unattended) values ($1, $2, $3, $5)
            on conflict (account, id) do update set document = excluded.document, unattended = excluded.unattended
            """;
    private static final String WRITE_TARGETS = """
            insert into session.target (account, dashboard, key, id, token_hash)
            select $1, $2, * from unnest($3::bigint[], $4::int[], $5::text[])
            on conflict (key) do update set token_hash = excluded.token_hash
            """;
    private static final String DELETE_DASHBOARD = "delete from session.dashboard where account = $1 and id = $2";

    private final Database database;
    private final Placement placement;
    private final Telemetry telemetry;

    public AccountStore(Database database, Placement placement, Telemetry telemetry) {
        this.database = database;
        this.placement = placement;
        this.telemetry = telemetry;
    }

    /** Takes the account from this revision to the next. After a failure, {@link #settle} tells whether it did. */
    public Future<Void> commit(Tenure tenure, long revision, int keysUsed, Edit edit) {
        List<SeriesRange> ended = edit.endedSeries();
        return fenced(
                tenure,
                transaction -> transaction
                        .preparedQuery(ADVANCE)
                        .execute(Tuple.of(tenure.account(), revision, keysUsed))
                        .compose(advanced -> advanced.rowCount() == 1
                                ? writeDashboard(transaction, tenure.account(), edit)
                                : Future.failedFuture(new NotHome()))
                        .compose(written -> CellTable.write(transaction, edit.cells()))
                        .compose(written ->
                                ended.isEmpty() ? Future.succeededFuture() : telemetry.retire(transaction, ended)));
    }

    /**
     * Decides a commit that was tried at this revision, and gives the revision now: one more if it went through, and
     * two more if it did not, so that it no longer can.
     */
    public Future<Long> settle(Tenure tenure, long revision) {
        return fenced(
                tenure,
                transaction -> transaction
                        .preparedQuery(SETTLE)
                        .execute(Tuple.of(tenure.account(), revision))
                        .compose(rows -> rows.size() == 1
                                ? Future.succeededFuture(rows.iterator().next().getLong("revision"))
                                : Future.failedFuture(new NotHome())));
    }

    private <T> Future<T> fenced(Tenure tenure, Function<SqlClient, Future<T>> work) {
        return database.transaction(transaction -> placement
                .lock(transaction, List.of(tenure))
                .compose(lasting -> lasting.isEmpty() ? Future.failedFuture(new NotHome()) : work.apply(transaction)));
    }

    private static Future<?> writeDashboard(SqlClient transaction, long account, Edit edit) {
        Dashboard dashboard = edit.after();
        if (dashboard == null) {
            return transaction.preparedQuery(DELETE_DASHBOARD).execute(Tuple.of(account, edit.dashboard()));
        }
        return transaction
                .preparedQuery(WRITE_DASHBOARD)
                .execute(Tuple.of(
                        account,
                        dashboard.id(),
                        DashboardDocument.write(dashboard),
                        edit.deletedKeys().toArray(Long[]::new),
                        edit.unattended()))
                .compose(written -> writeTargets(transaction, account, edit).mapEmpty());
    }

    private static Future<?> writeTargets(SqlClient transaction, long account, Edit edit) {
        List<Target> targets = edit.newOrChangedTargets();
        if (targets.isEmpty()) {
            return Future.succeededFuture();
        }
        return transaction
                .preparedQuery(WRITE_TARGETS)
                .execute(Tuple.of(
                        account,
                        edit.dashboard(),
                        targets.stream().map(Target::key).toArray(Long[]::new),
                        targets.stream().map(Target::id).toArray(Integer[]::new),
                        targets.stream().map(AccountStore::tokenHash).toArray(String[]::new)));
    }

    static @Nullable String tokenHash(Target target) {
        return target instanceof Device device && device.token() != null ? TokenDirectory.hash(device.token()) : null;
    }
}
