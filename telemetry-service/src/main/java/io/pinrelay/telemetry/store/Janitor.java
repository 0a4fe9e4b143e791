package io.pinrelay.telemetry.store;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.OutageLog;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.InstantSource;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Packs new history and deletes old, in small steps. Each step is a transaction under a lock, so all the janitors of a
 * database take turns. One context owns a janitor.
 */
public final class Janitor {
    private static final int PURGE_ROWS = 5_000;

    private static final String TAKE_TURN = """
            SELECT pg_try_advisory_xact_lock(hashtextextended('telemetry.janitor', 0)),
                   (extract(epoch FROM now()) * 1000)::bigint""";

    private interface Work {
        /** Does some of it, and tells whether more is left. */
        Future<Boolean> step(SqlClient transaction, long now);
    }

    private final Database database;
    private final InstantSource clock;
    private final List<Chore> chores;
    private Future<?> round = succeededFuture();
    private long wokenInMinute = -1;

    public Janitor(Database database, Retention retention, InstantSource clock) {
        this.database = database;
        this.clock = clock;
        Partitions partitions = new Partitions(retention);
        chores = List.of(
                new Chore("Deleted history cannot be purged", (transaction, now) -> purge(transaction)),
                new Chore("History cannot be packed", new Packer(partitions)::step),
                new Chore("History has no new partition", partitions::makeCurrent),
                new Chore("Expired history cannot be dropped", partitions::dropExpired));
    }

    /** To be called about twice a second. It looks for work once a minute, and goes on while there is some. */
    public void tick() {
        if (round.isComplete()) {
            round = round();
        }
    }

    /** Does all that is due without a rest, in place of ticks. It fails if a step does. */
    public Future<Void> finish() {
        return round().compose(done -> chores.stream().anyMatch(chore -> chore.due) ? finish() : succeededFuture());
    }

    /** A step of each chore that is due. One that fails holds up no other. */
    private Future<Void> round() {
        long minute = Step.MINUTE.startOf(clock.millis());
        if (minute != wokenInMinute) {
            wokenInMinute = minute;
            chores.forEach(chore -> chore.due = true);
        }
        Future<Void> all = succeededFuture();
        for (Chore chore : chores) {
            if (chore.due) {
                Future<Void> earlier = all;
                all = earlier.transform(outcome -> chore.step()).compose(stepped -> earlier);
            }
        }
        return all;
    }

    private static Future<Boolean> purge(SqlClient transaction) {
        return transaction
                .preparedQuery("SELECT telemetry.purge($1)")
                .execute(Tuple.of(PURGE_ROWS))
                .map(rows -> rows.iterator().next().getBoolean(0));
    }

    private final class Chore {
        private final OutageLog outage;
        private final Work work;
        private boolean due;

        Chore(String complaint, Work work) {
            this.outage = new OutageLog(LoggerFactory.getLogger(Janitor.class), complaint, "attempts");
            this.work = work;
        }

        Future<Boolean> step() {
            due = false;
            return Transactions.holdingLocks(database, this::inTurn)
                    .onComplete(outage::observe)
                    .map(more -> due = more);
        }

        /** It goes by the earlier of the node's clock and the database's, since being late deletes nothing. */
        private Future<Boolean> inTurn(SqlClient transaction) {
            return transaction.preparedQuery(TAKE_TURN).execute().compose(rows -> {
                Row turn = rows.iterator().next();
                return turn.getBoolean(0)
                        ? work.step(transaction, Math.min(clock.millis(), turn.getLong(1)))
                        : succeededFuture(true);
            });
        }
    }
}
