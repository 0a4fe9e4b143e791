package io.pinrelay.session;

import io.pinrelay.core.history.Step;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Journal;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.Users;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Twice a second, takes what has changed on the shards to the journal. Once a minute, flushes the journal, lets idle
 * accounts go and looks for passwords that were reset. The service's context owns it.
 */
final class Housekeeping {
    private static final int JOURNAL_MILLIS = 500;
    private static final long IDLE_MILLIS = Duration.ofMinutes(5).toMillis();

    private final Sessions sessions;
    private final Journal journal;
    private final Users users;
    private final InstantSource clock;
    private Future<?> round = Future.succeededFuture();
    private long minute;
    private long timer;

    Housekeeping(Sessions sessions, Journal journal, Users users, InstantSource clock) {
        this.sessions = sessions;
        this.journal = journal;
        this.users = users;
        this.clock = clock;
    }

    void start(Vertx vertx) {
        minute = Step.MINUTE.startOf(clock.millis());
        timer = vertx.setPeriodic(JOURNAL_MILLIS, unused -> tick());
    }

    /** What Postgres does not take stays in the spool for the next start. */
    Future<?> stop(Vertx vertx) {
        vertx.cancelTimer(timer);
        return tellShards(shard -> shard.loop().closeAll())
                .compose(closed -> collect())
                .compose(cells -> journal.record(cells).mapEmpty())
                .transform(recorded -> journal.flush().mapEmpty())
                .transform(flushed -> journal.close().mapEmpty());
    }

    private void tick() {
        long now = clock.millis();
        Future<?> collected = collect().map(journal::record);
        if (Step.MINUTE.startOf(now) != minute && round.isComplete()) {
            minute = Step.MINUTE.startOf(now);
            round = collected
                    .compose(unused -> journal.flush().mapEmpty())
                    .compose(flushed -> tellShards(shard -> shard.home().evictIdleSince(now - IDLE_MILLIS)))
                    .compose(evicted -> checkPasswords());
        }
    }

    private Future<List<Cell>> collect() {
        return askShards(shard -> shard.home().collect());
    }

    /** The command line resets passwords in Postgres, behind the node's back. */
    private Future<Void> checkPasswords() {
        return askShards(shard -> shard.home().accountIds())
                .compose(users::credentials)
                .compose(this::useCredentials);
    }

    private Future<Void> useCredentials(List<Credential> credentials) {
        return tellShards(shard -> credentials.forEach(shard.home()::useCredential));
    }

    private <T> Future<List<T>> askShards(Function<Shard, List<T>> question) {
        return Future.all(sessions.shards().stream()
                        .map(shard -> shard.ask(question))
                        .toList())
                .map(answers ->
                        answers.<List<T>>list().stream().flatMap(List::stream).toList());
    }

    private Future<Void> tellShards(Consumer<Shard> action) {
        return Future.all(sessions.shards().stream()
                        .map(shard -> shard.tell(action))
                        .toList())
                .mapEmpty();
    }
}
