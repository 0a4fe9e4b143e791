package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The statements by which jobs enter the outbox. */
public final class Entrance {
    /**
     * What a lane's account has so far.
     *
     * @param jobs how many of the lane's kind wait, in all of the account's lanes
     * @param bytes their size
     * @param inLane how many wait in this lane
     * @param failing whether the first of those has been tried in vain
     * @param laneDueAt when its retry is due, or 0
     */
    public record Holdings(
            long jobs, long bytes, long inLane, boolean failing, long laneDueAt, int mailsToday, boolean hasNtfy) {
        private static Holdings of(Row row) {
            return new Holdings(
                    row.getLong("jobs"),
                    row.getLong("bytes"),
                    row.getLong("in_lane"),
                    row.getBoolean("failing"),
                    row.getLong("lane_due_at"),
                    row.getInteger("mails"),
                    row.getBoolean("has_ntfy"));
        }
    }

    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    private static final String HOLDINGS = """
            with asked as (select * from unnest($1::bigint[], $2::smallint[], $3::bigint[]) l (account, kind, lane)),
            totals as materialized (
                select * from (select distinct account, kind from asked) a, lateral (
                    select count(*) as jobs, coalesce(sum(octet_length(payload)), 0) as bytes
                    from job.outbox where (account, kind) = (a.account, a.kind)) waiting)
            select *,
                (select count(*) from job.outbox where (account, kind, lane) = (a.account, a.kind, a.lane)) as in_lane,
                coalesce(head.attempts > 0, false) as failing,
                case when head.attempts > 0 and head.holder is null then head.due_at else 0 end as lane_due_at,
                coalesce((select mails from job.mail_count where account = a.account and day >= $4), 0) as mails,
                exists (select from job.ntfy where account = a.account) as has_ntfy
            from asked a join totals using (account, kind) left join lateral (
                select attempts, holder, due_at from job.outbox
                where (account, kind, lane) = (a.account, a.kind, a.lane) order by seq limit 1) head on true
            """;

    private static final String ADD =
            "with added as (" + Outbox.INSERT + " returning account, kind)" + """
            insert into job.mail_count as old (account, day, mails)
            select account, $10, count(*) from added where kind = %d group by account order by account
            on conflict (account) do update set day = greatest(old.day, excluded.day),
                mails = excluded.mails + case when old.day < excluded.day then 0 else old.mails end
            """.formatted(Job.MAIL_FIELD_NUMBER);

    /** The first job of a lane stays, since it carries the lane's back-off and may be under way. */
    private static final String SHED = """
            with gone as (
                delete from job.outbox where seq = any(array(
                    select old.seq
                    from unnest($1::bigint[], $2::smallint[], $3::bigint[]) l (account, kind, lane), lateral (
                        select seq from job.outbox
                        where (account, kind, lane) = (l.account, l.kind, l.lane) and held_until <= $5 and seq > (
                            select min(seq) from job.outbox where (account, kind, lane) = (l.account, l.kind, l.lane))
                        order by seq desc offset $4 for update skip locked) old))
                returning seq, payload)
            select * from gone order by seq
            """;

    private Entrance() {}

    public static Future<Map<Lane, Holdings>> holdings(Sql sql, Collection<Lane> lanes, long now) {
        return sql.query(HOLDINGS, Lane.addColumns(Tuple.tuple(), lanes).addLong(now / DAY_MILLIS))
                .map(rows -> rows.stream().collect(Collectors.toMap(Lane::of, Holdings::of)));
    }

    /** Adds jobs, each due at the time in the same place, and counts the mail among them. */
    public static Future<Void> add(Sql sql, List<Job> jobs, List<Long> due, long now, UUID origin) {
        if (jobs.isEmpty()) {
            return Future.succeededFuture();
        }
        return sql.query(
                        ADD,
                        Outbox.rows(jobs, due.toArray(Long[]::new), now, origin).addLong(now / DAY_MILLIS))
                .mapEmpty();
    }

    /** Cuts lanes down to a length by removing older jobs, and gives those. */
    public static Future<List<Job>> shed(Sql sql, Collection<Lane> lanes, int length, long now) {
        if (lanes.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return sql.query(
                        SHED,
                        Lane.addColumns(Tuple.tuple(), lanes)
                                .addLong(length - 1L)
                                .addLong(now))
                .map(rows -> rows.stream().map(row -> Leased.of(row).job()).toList());
    }
}
