package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs that were given up on. */
public final class DeadList {
    public record Entry(Instant at, String id, long account, Job.WorkCase kind, String summary, String reason) {}

    /** Picks the dead jobs that match every part that is given. */
    public record Filter(Collection<String> ids, @Nullable Long account, Job.@Nullable WorkCase kind) {
        private Tuple arguments() {
            return Tuple.tuple()
                    .addValue(ids.toArray(String[]::new))
                    .addLong(account)
                    .addShort(kind == null ? null : (short) kind.getNumber());
        }
    }

    /** Jobs for each account and kind. */
    public static final int KEPT = 1000;

    public static final int KEPT_WEBHOOKS = 100;

    /** How long a job waits for a node that can do it. */
    public static final Duration UNCLAIMED = Duration.ofDays(7);

    private static final int BATCH = 1000;

    /** Part of a statement that has defined {@code entries}. It makes room for those that failed, and adds them. */
    static final String BURY = """
            failed as (select * from entries where outcome = 'FAILED'),
            displaced as (
                delete from job.dead where id = any(array(
                    select old.id from (select account, kind, count(*) as coming from failed group by 1, 2) f, lateral (
                        select id from job.dead where (account, kind) = (f.account, f.kind) order by seq desc
                        offset greatest(0, case f.kind when %d then %d else %d end - f.coming)) old))),
            buried as (
                insert into job.dead (id, account, kind, lane, seq, died_at, summary, reason, payload)
                select id, account, kind, lane, seq, at, summary, detail, payload from failed
                on conflict do nothing),
            """.formatted(Job.WEBHOOK_FIELD_NUMBER, KEPT_WEBHOOKS, KEPT);

    private static final String MATCHES = """
            (cardinality($1::text[]) = 0 or id = any($1)) and ($2::bigint is null or account = $2)
            and ($3::smallint is null or kind = $3)
            """;

    /** It waits for an account's deletion before it locks a row, since that deletion would wait for the row. */
    private static final String REVIVE = """
            with wanted as (select id, account, seq from job.dead where %s),
            back as (
                delete from job.dead where id = any(array(
                    select id from wanted
                    where account not in (select job.forgotten_among(array(select distinct account from wanted)))
                    order by seq limit %d))
                returning *),
            added as (
                insert into job.outbox (account, kind, lane, id, summary, payload, queued_at, due_at)
                select account, kind, lane, id, summary, payload, $4, $4 from back order by seq
                on conflict (id) do nothing)
            select count(*) from back
            """.formatted(MATCHES + " and died_at <= $4", BATCH);

    private static final String EXPIRE =
            """
            with gone as (
                delete from job.outbox where seq = any(array(
                    select seq from job.outbox o
                    where kind = any($1) and due_at <= $2::bigint - %d and held_until <= $2
                        and (kind <> %d or not exists (select from job.ntfy where account = o.account))
                    limit %d for update skip locked))
                returning *),
            entries as (select *, $2 as at, 'FAILED' as outcome, $3::text as detail, 1 as times from gone),
            """.formatted(UNCLAIMED.toMillis(), Job.PUSH_FIELD_NUMBER, BATCH) + BURY + DeliveryLog.APPEND;

    private DeadList() {}

    /** The newest, newest first. */
    public static Future<List<Entry>> read(Sql sql, Filter filter, int most) {
        return sql.query(
                        "select id, account, kind, died_at, summary, reason from job.dead where " + MATCHES
                                + " order by died_at desc, seq desc limit $4",
                        filter.arguments().addLong((long) most))
                .map(rows -> rows.stream()
                        .map(row -> new Entry(
                                Instant.ofEpochMilli(row.getLong("died_at")),
                                row.getString("id"),
                                row.getLong("account"),
                                Columns.kind(row),
                                row.getString("summary"),
                                row.getString("reason")))
                        .toList());
    }

    /** Puts jobs back into the outbox under their ids, for any node to do, and tells how many. */
    public static Future<Long> revive(Sql sql, Filter filter, long now) {
        return sql.query(REVIVE, filter.arguments().addLong(now)).compose(rows -> {
            long count = rows.iterator().next().getLong(0);
            return count < BATCH
                    ? Future.succeededFuture(count)
                    : revive(sql, filter, now).map(more -> count + more);
        });
    }

    /** Gives up on some jobs of these kinds that nobody has come for. A push counts only if it has no address. */
    public static Future<Void> expire(Sql sql, Set<Job.WorkCase> kinds, long now) {
        return sql.query(
                        EXPIRE,
                        Tuple.of(
                                Columns.kinds(kinds),
                                now,
                                "for " + UNCLAIMED.toDays() + " days nothing was set up to send it"))
                .mapEmpty();
    }
}
