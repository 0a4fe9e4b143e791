package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobQueues;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operator can do about all accounts' jobs. It needs no node. */
public final class Queues implements JobQueues {
    private static final String COUNT = """
            select kind, due, later, held, dead, oldest
            from unnest($1::smallint[]) kinds (kind), lateral (
                select count(*) filter (where held_until <= $2 and due_at <= $2) as due,
                    count(*) filter (where held_until <= $2 and due_at > $2 and holder is distinct from $3) as later,
                    count(*) filter (where held_until > $2 or due_at > $2 and holder = $3) as held,
                    min(queued_at) as oldest,
                    (select count(*) from job.dead where kind = kinds.kind) as dead
                from job.outbox where kind = kinds.kind) counted
            """;

    private static final List<Job.WorkCase> KINDS =
            List.of(Job.WorkCase.MAIL, Job.WorkCase.PUSH, Job.WorkCase.WEBHOOK, Job.WorkCase.TWEET, Job.WorkCase.SMS);

    private final Sql sql;
    private final InstantSource clock;

    public Queues(Database database, InstantSource clock) {
        this.sql = database::query;
        this.clock = clock;
    }

    @Override
    public Future<List<Queue>> list() {
        return sql.query(COUNT, Tuple.of(Columns.kinds(KINDS), clock.millis(), Outbox.TOPIC))
                .map(rows -> rows.stream()
                        .map(row -> new Queue(
                                Columns.kind(row),
                                row.getLong("due"),
                                row.getLong("later"),
                                row.getLong("held"),
                                row.getLong("dead"),
                                row.getLong("oldest") == null ? null : Instant.ofEpochMilli(row.getLong("oldest"))))
                        .toList());
    }

    /** The newest dead jobs, newest first. */
    public Future<List<DeadList.Entry>> dead(DeadList.Filter filter, int most) {
        return DeadList.read(sql, filter, most);
    }

    /** Queues dead jobs again, and tells how many. */
    public Future<Long> retry(DeadList.Filter filter) {
        return DeadList.revive(sql, filter, clock.millis());
    }

    @Override
    public Future<List<DeadJob>> dead(@Nullable Long account, Job.@Nullable WorkCase kind, int most) {
        return dead(new DeadList.Filter(List.of(), account, kind), most)
                .map(entries -> entries.stream()
                        .map(job ->
                                new DeadJob(job.at(), job.id(), job.account(), job.kind(), job.summary(), job.reason()))
                        .toList());
    }

    @Override
    public Future<Long> retry(Collection<String> ids, @Nullable Long account, Job.@Nullable WorkCase kind) {
        return retry(new DeadList.Filter(ids, account, kind));
    }

    /** Removes an account's jobs, log and ntfy address for good, in the transaction that deletes the account. */
    public static Future<Void> forget(SqlClient transaction, long account) {
        return Sql.in(transaction)
                .query("select job.forget($1)", Tuple.of(account))
                .mapEmpty();
    }
}
