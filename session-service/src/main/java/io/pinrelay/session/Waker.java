package io.pinrelay.session;

import io.pinrelay.core.Hop;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Router;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Set;

/**
 * Loads the accounts whose rules fire with nobody connected, if this node is their home or they have none. It looks often
 * enough to make up a timer after a restart, a hand-over or a takeover. The service's context owns it.
 */
final class Waker {
    private static final int PERIOD_MILLIS = 5_000;
    private static final int PAGE = 1_000;
    private static final String UNATTENDED = """
            select distinct account from session.dashboard
            where unattended and account > $1 and account not in (select id from session.account where disabled)
            order by account limit $2
            """;

    private final Database database;
    private final Router router;
    private final Shards shards;
    private final Trouble trouble = new Trouble(Waker.class, "Cannot load the accounts that have timers");
    private Future<Void> round = Future.succeededFuture();

    Waker(Database database, Router router, Shards shards) {
        this.database = database;
        this.router = router;
        this.shards = shards;
    }

    /** The timer ends with the service. */
    void start(Vertx vertx) {
        vertx.setPeriodic(1, PERIOD_MILLIS, timer -> {
            if (round.isComplete()) {
                round = shards.gather(shard -> shard.home().accountIds())
                        .compose(loaded -> wakeAfter(0, Set.copyOf(loaded)))
                        .onFailure(this::report);
            }
        });
    }

    private Future<Void> wakeAfter(long account, Set<Long> loaded) {
        return database.query(UNATTENDED, Tuple.of(account, PAGE)).compose(rows -> {
            List<Long> page = rows.stream().map(row -> row.getLong(0)).toList();
            List<Long> asleep = page.stream().filter(id -> !loaded.contains(id)).toList();
            return (asleep.isEmpty() ? Future.succeededFuture(asleep) : router.ownAmong(asleep))
                    .compose(own -> Future.join(own.stream().map(this::wake).toList()))
                    .compose(woken ->
                            page.size() < PAGE ? Future.succeededFuture() : wakeAfter(page.get(PAGE - 1), loaded));
        });
    }

    /** One account that cannot load keeps no other asleep. */
    private Future<?> wake(long account) {
        Shard shard = shards.of(account);
        return Hop.to(shard.loop().context(), () -> shard.home().account(account))
                .onFailure(this::report)
                .otherwiseEmpty();
    }

    private void report(Throwable cause) {
        if (!(cause instanceof NotHome)) {
            trouble.report(cause);
        }
    }
}
