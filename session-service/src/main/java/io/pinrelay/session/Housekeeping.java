package io.pinrelay.session;

import io.pinrelay.core.history.Step;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Journal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/**
 * Twice a second, takes what has changed on the shards to the journal. Once a minute, flushes the journal and lets
 * idle accounts go. The service's context owns it.
 */
final class Housekeeping {
    private static final int JOURNAL_MILLIS = 500;
    private static final long IDLE_MILLIS = Duration.ofMinutes(5).toMillis();

    private final Shards shards;
    private final Journal journal;
    private final InstantSource clock;
    private Future<?> round = Future.succeededFuture();
    private long minute;
    private long timer;

    Housekeeping(Shards shards, Journal journal, InstantSource clock) {
        this.shards = shards;
        this.journal = journal;
        this.clock = clock;
    }

    void start(Vertx vertx) {
        minute = minuteOf(clock.millis());
        journal.onTenureEnded(tenure -> shards.tell(shard -> shard.home().end(tenure)));
        timer = vertx.setPeriodic(JOURNAL_MILLIS, _ -> tick());
    }

    /** What Postgres does not take stays in the spool for the next start. */
    Future<?> stop(Vertx vertx) {
        vertx.cancelTimer(timer);
        return shards.tell(shard -> {
                    shard.loop().closeAll();
                    shard.home().sendHeldBack();
                })
                .compose(closed -> collect())
                .compose(cells -> journal.record(cells).mapEmpty())
                .transform(recorded -> journal.flush().mapEmpty())
                .transform(flushed -> journal.close().mapEmpty());
    }

    /** Takes all that has changed so far to Postgres. */
    Future<Void> flush() {
        return collect()
                .map(journal::record)
                .compose(recorded -> journal.flush().mapEmpty());
    }

    private void tick() {
        long now = clock.millis();
        Future<?> collected =
                shards.ask(Shard::prepareChanges).transform(_ -> collect()).map(journal::record);
        if (minuteOf(now) != minute && round.isComplete()) {
            minute = minuteOf(now);
            round = collected
                    .compose(_ -> journal.flush().mapEmpty())
                    .compose(flushed -> shards.tell(shard -> shard.home().evictIdleSince(now - IDLE_MILLIS)));
        }
    }

    /** History is flushed on the minute. Both at once would leave the relay no core of its own on a small machine. */
    private static long minuteOf(long time) {
        return Step.MINUTE.startOf(time + Duration.ofSeconds(30).toMillis());
    }

    private Future<List<Cell>> collect() {
        return shards.gather(shard -> shard.home().changes().take());
    }
}
