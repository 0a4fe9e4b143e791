package io.pinrelay.job.sidekiq;

import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Sql;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The outbox's side of the Kafka route. A published job keeps its row until a worker has taken it, so it is not stranded
 * if Kafka loses it or is switched off. Meanwhile the row is put off, which keeps it out of everyone's way.
 */
public final class Published {
    /** A job that nobody has taken by then is published again. */
    static final Duration PUT_OFF = Duration.ofHours(1);

    /** A route that works sees a job through in less. */
    static final Duration STALE = Duration.ofMinutes(1);

    private static final String RECALL =
            "update job.outbox set due_at = held_until, held_until = 0, holder = null where holder = $1";

    private final Database database;
    private final InstantSource clock;

    public Published(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Brings back the published jobs of every kind but these, for whoever does them now. */
    public Future<Void> recallExcept(Set<Job.WorkCase> kinds) {
        return database.query(
                        RECALL + " and kind <> all($2::integer[])",
                        Tuple.of(Outbox.TOPIC).addValue(numbers(kinds)))
                .mapEmpty();
    }

    /**
     * Brings back jobs of these kinds that were published a while ago, since a bridge may have gone on publishing after
     * the caller started. The caller must do them without Kafka, or they would only be published again.
     */
    public static Future<Void> recallStale(Sql sql, Set<Job.WorkCase> kinds, long now) {
        return sql.query(
                        RECALL + " and kind = any($2::integer[]) and due_at > $3 and due_at <= $4",
                        Tuple.of(Outbox.TOPIC)
                                .addValue(numbers(kinds))
                                .addLong(now)
                                .addLong(now + PUT_OFF.minus(STALE).toMillis()))
                .mapEmpty();
    }

    Future<Void> recallStale(Set<Job.WorkCase> kinds) {
        return recallStale(database::query, kinds, clock.millis());
    }

    private static Integer[] numbers(Set<Job.WorkCase> kinds) {
        return kinds.stream().map(Job.WorkCase::getNumber).toArray(Integer[]::new);
    }

    /** While a row is put off, its held_until keeps the time at which it was due. */
    Future<Void> mark(List<Long> keys) {
        return database.query(
                        "update job.outbox set holder = $1, held_until = due_at, due_at = $2 where seq = any($3)",
                        Tuple.of(Outbox.TOPIC, clock.millis() + PUT_OFF.toMillis(), keys.toArray(Long[]::new)))
                .mapEmpty();
    }

    /** The keys of those of these jobs that are in the outbox, by id. */
    Future<Map<String, Long>> keysOf(List<Job> jobs) {
        if (jobs.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return database.query(
                        "select id, seq from job.outbox where id = any($1)",
                        Tuple.tuple().addValue(jobs.stream().map(Job::getId).toArray(String[]::new)))
                .map(rows -> rows.stream().collect(toMap(row -> row.getString(0), row -> row.getLong(1))));
    }

    /** Those of these jobs that are no longer in the outbox. */
    Future<List<Job>> gone(List<Job> jobs) {
        return keysOf(jobs)
                .map(rows -> jobs.stream()
                        .filter(job -> !rows.containsKey(job.getId()))
                        .toList());
    }

    /** Takes in jobs that others have published, and that are not for Sidekiq, or not yet. */
    Future<Void> park(List<Job> jobs) {
        return jobs.isEmpty() ? Future.succeededFuture() : new Outbox(database, clock).add(jobs);
    }

    /** Notes in the delivery log that jobs which have no row were taken. */
    Future<Void> noteTaken(List<Job> jobs) {
        long now = clock.millis();
        return DeliveryLog.add(
                database::query,
                jobs.stream()
                        .filter(job -> job.getAccount() != 0)
                        .map(job -> new DeliveryLog.Note(job, now, Outcome.HANDED_OFF, Feed.TAKEN, 1))
                        .toList());
    }
}
