package io.pinrelay.session;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.live.LiveAccount;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets go of the accounts that an import has changed behind this node's back, so that they load afresh. It looks often
 * enough for the login of a new board to succeed while that is still being retried. The service's context owns it.
 */
final class ImportWatch {
    private static final int PERIOD_MILLIS = 2_000;

    /** The minute covers an import's transaction, and a load that was under way at its end. */
    private static final String ENDED = """
            select now(), coalesce(array_agg(account), '{}'), coalesce(array_agg(ended_epoch), '{}') from session.imported
            where ended_at > coalesce($1, now()) - interval '1 minute' and account is not null""";

    private final Database database;
    private final Shards shards;
    private final Tenants tenants;
    private final Trouble trouble =
            new Trouble(ImportWatch.class, "Cannot look for accounts that an import has changed");
    private Future<Void> round = Future.succeededFuture();
    private @Nullable OffsetDateTime lookedAt;

    ImportWatch(Database database, Shards shards, Tenants tenants) {
        this.database = database;
        this.shards = shards;
        this.tenants = tenants;
    }

    /** The timer ends with the service. */
    void start(Vertx vertx) {
        vertx.setPeriodic(1, PERIOD_MILLIS, timer -> {
            if (round.isComplete()) {
                round = look().onFailure(trouble::report);
            }
        });
    }

    private Future<Void> look() {
        return database.query(ENDED, Tuple.tuple().addOffsetDateTime(lookedAt)).compose(rows -> {
            Row row = rows.iterator().next();
            return release(tenures(row)).onSuccess(released -> lookedAt = row.getOffsetDateTime(0));
        });
    }

    private Future<Void> release(List<Tenure> ended) {
        if (ended.isEmpty()) {
            return Future.succeededFuture();
        }
        return shards.gather(shard -> ended.stream()
                        .filter(tenure -> isStale(shard.home().find(tenure.account()), tenure))
                        .map(Tenure::account)
                        .toList())
                .compose(stale -> stale.isEmpty()
                        ? Future.succeededFuture()
                        : tenants.handOver(stale, () -> Future.succeededFuture(Map.of())));
    }

    private static List<Tenure> tenures(Row row) {
        Long[] accounts = row.getArrayOfLongs(1);
        Long[] epochs = row.getArrayOfLongs(2);
        return IntStream.range(0, accounts.length)
                .mapToObj(i -> new Tenure(accounts[i], epochs[i]))
                .toList();
    }

    private static boolean isStale(@Nullable LiveAccount account, Tenure ended) {
        return account != null && account.epoch() <= ended.epoch();
    }
}
