package io.pinrelay.session;

import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.Expulsion;
import io.pinrelay.session.user.Users;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Map;

/** Deletes an account at its home, behind the fence. It need not load, so it may be disabled or damaged. */
public record Eraser(
        Database database, Shards shards, Tenants tenants, Placement placement, Telemetry telemetry, Jobs jobs) {

    /** As a hand-over to nowhere, so that logins wait, and nothing changes the account meanwhile. */
    public Future<Void> delete(long account) {
        return database.transaction(transaction -> Users.spareLastAdmin(transaction, account))
                .compose(spared -> shards.tell(shard -> Expulsion.begin(shard.home(), account, Ending.DELETED)))
                .compose(closed -> tenants.handOver(
                        List.of(account),
                        () -> placement
                                .claim(account)
                                .compose(tenure -> database.transaction(transaction -> erase(transaction, tenure)))
                                .map(Map.of())));
    }

    /** Dashboards, tokens, values and secrets go with the account's row. */
    private Future<Void> erase(SqlClient transaction, Tenure tenure) {
        long account = tenure.account();
        return placement
                .lock(transaction, List.of(tenure))
                .compose(lasting ->
                        lasting.isEmpty() ? Future.failedFuture(new NotHome()) : placement.forget(transaction, account))
                .compose(unplaced -> Users.spareLastAdmin(transaction, account))
                .compose(spared -> transaction
                        .preparedQuery("delete from session.account where id = $1")
                        .execute(Tuple.of(account)))
                .compose(deleted -> telemetry.retire(transaction, List.of(seriesOf(account))))
                .compose(retired -> jobs.forget(transaction, account));
    }

    private static SeriesRange seriesOf(long account) {
        return new SeriesRange(firstSeries(account), firstSeries(account + 1) - 1);
    }

    private static long firstSeries(long account) {
        return new Keys(account, 0).next() << Pin.INDEX_BITS;
    }
}
