package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that wait in Postgres, for those who take them in bulk. A job stays until it is finished, and one whose lease
 * runs out can be taken again. Each method is one statement, and any thread may call it.
 */
public final class Outbox {
    /** The event bus address at which a node tells its own services that it has queued jobs. The body is null. */
    public static final String QUEUED = "pinrelay.jobs.queued";

    /** The holder of the rows that are put off because their jobs are on Kafka. It is stored. */
    public static final UUID TOPIC = UUID.fromString("5f0e3c1a-7b52-4c8e-9d36-51de41900001");

    /** Takes {@link #rows}. */
    static final String INSERT = """
            insert into job.outbox (account, kind, lane, id, due_at, summary, payload, queued_at, origin)
            select *, $8, $9::uuid
            from unnest($1::bigint[], $2::smallint[], $3::bigint[], $4::text[], $5::bigint[], $6::text[], $7::bytea[])
                 given (account)
            where account not in (select job.forgotten_among($1))
            on conflict (id) do nothing
            """;

    /** A batch ends at 16 MiB, or a thousand of the largest jobs would not fit in a small heap. */
    private static final String LEASE = """
            with taken as (
                update job.outbox set holder = $1, held_until = $2
                where seq = any(array(
                    select seq from (
                        select due.seq, sum(due.bytes) over (rows unbounded preceding) as bytes
                        from unnest($3::smallint[]) wanted (kind), lateral (
                            select seq, octet_length(payload) as bytes from job.outbox
                            where kind = wanted.kind and due_at <= $4 and held_until <= $5
                            order by due_at, seq limit $6 for update skip locked) due
                        limit $6) batch
                    where bytes <= 16 << 20))
                returning seq, payload)
            select * from taken order by seq
            """;

    private static final String HOLD =
            "update job.outbox set held_until = $3 where seq = any($2) and holder = $1 returning seq";

    private static final String FINISH = """
            with gone as (delete from job.outbox where seq = any($1) returning seq, account, kind, id, summary),
            entries as (select *, $2::bigint as at, $3::text as outcome, $4::text as detail, 1 as times from gone),
            """ + DeliveryLog.APPEND;

    private final Database database;
    private final InstantSource clock;

    public Outbox(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Adds jobs whatever their accounts' limits and channels. One whose id is waiting already is left out. */
    public Future<Void> add(List<Job> jobs) {
        long now = clock.millis();
        Long[] due = Columns.longs(jobs, job -> Math.max(now, job.getNotBefore()));
        return database.query(INSERT, rows(jobs, due, now, null)).mapEmpty();
    }

    /**
     * Takes up to so many jobs that nobody holds and that are due within {@code ahead}, the oldest of a kind first.
     * Finding none writes nothing.
     */
    public Future<List<Leased>> lease(UUID holder, Set<Job.WorkCase> kinds, int most, Duration term, Duration ahead) {
        // A batch is filled kind by kind, so each must get its turn at being first.
        List<Job.WorkCase> order = new ArrayList<>(kinds);
        Collections.shuffle(order);
        long now = clock.millis();
        return database.query(
                        LEASE,
                        Tuple.of(
                                holder, now + term.toMillis(), Columns.kinds(order), now + ahead.toMillis(), now, (long)
                                        most))
                .map(rows -> rows.stream().map(Leased::of).toList());
    }

    /** Renews leases from now, and gives the keys that are still this holder's. */
    public Future<List<Long>> extend(UUID holder, Collection<Long> keys, Duration term) {
        return database.query(HOLD, Tuple.of(holder, keys.toArray(Long[]::new), clock.millis() + term.toMillis()))
                .map(rows -> rows.stream().map(row -> row.getLong(0)).toList());
    }

    /** Lets anyone take these jobs at once, if they are still this holder's. */
    public Future<Void> release(UUID holder, Collection<Long> keys) {
        return database.query(
                        "update job.outbox set holder = null, held_until = 0 where seq = any($2) and holder = $1",
                        Tuple.of(holder).addValue(keys.toArray(Long[]::new)))
                .mapEmpty();
    }

    /** Removes jobs, whoever holds them, and notes each in its account's delivery log. Repeating it does no harm. */
    public Future<Void> finish(Collection<Long> keys, Outcome outcome, String detail) {
        return database.query(
                        FINISH,
                        Tuple.of(keys.toArray(Long[]::new), clock.millis(), outcome.name(), Summary.line(detail)))
                .mapEmpty();
    }

    static Tuple rows(List<Job> jobs, Long[] due, long now, @Nullable UUID origin) {
        return Lane.addColumns(Tuple.tuple(), jobs.stream().map(Lane::of).toList())
                .addValue(Columns.texts(jobs, Job::getId))
                .addValue(due)
                .addValue(Columns.texts(jobs, Summary::of))
                .addValue(jobs.stream()
                        .map(job -> Buffer.buffer(job.toByteArray()))
                        .toArray(Buffer[]::new))
                .addValue(now)
                .addValue(origin);
    }
}
