package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The outbox as one node's workers see it: lanes, each of which gives up one job at a time. */
public final class Turns {
    /** How an attempt ended and, if there is to be another, when. */
    public record Report(long key, Outcome outcome, String detail, long dueAt) {}

    /** Longer than any attempt, so it is never renewed. */
    private static final Duration LEASE = Duration.ofMinutes(1);

    /** How long a due job is left to the node that submitted it. */
    private static final Duration HEAD_START = Duration.ofSeconds(10);

    /**
     * Whether the node $1 may take the job {@code o} at the time $2. It may take back its own lease, since it asks only
     * for lanes that it is not working on. A webhook stays with its node while that lives, for the answer's sake. A push
     * with no address is left for a node that hands it off, or for the address to be set.
     */
    private static final String TAKEABLE =
            """
            o.due_at <= $2 and (o.held_until <= $2 or o.holder = $1)
            and (o.origin is null or o.origin = $1 or o.due_at <= $2 - %d
                and (o.kind <> %d or not exists (select from job.caller where node = o.origin and alive_until > $2)))
            and (o.kind <> %d or exists (select from job.ntfy where account = o.account))
            """.formatted(HEAD_START.toMillis(), Job.WEBHOOK_FIELD_NUMBER, Job.PUSH_FIELD_NUMBER);

    private static final String DUE =
            "select distinct account, kind, lane from job.outbox o where kind = any($3) and " + TAKEABLE;

    /** Ends a statement that has defined {@code chosen}. */
    private static final String HOLD = """
            taken as (
                update job.outbox set holder = $1, held_until = $2 + %d
                where seq = any(array(
                    select seq from job.outbox o where seq = any(array(select seq from chosen)) and %s
                    for update skip locked))
                returning *)
            select seq, payload, attempts, queued_at, coalesce(origin = $1, true) as own, url, token,
                exists (select from job.outbox
                    where (account, kind, lane) = (t.account, t.kind, t.lane) and seq <> t.seq) as more
            from taken t left join job.ntfy using (account)
            """.formatted(LEASE.toMillis(), TAKEABLE);

    /** A webhook's calls go strictly in order. Elsewhere a new job goes ahead of retries. */
    private static final String TAKE = """
            with chosen as (
                select case when l.kind = %1$d then (select seq from %2$s order by seq limit 1) else coalesce(
                    (select seq from %2$s and attempts = 0 and %3$s order by seq limit 1),
                    (select seq from %2$s and %3$s order by seq limit 1)) end as seq
                from unnest($3::bigint[], $4::smallint[], $5::bigint[]) l (account, kind, lane)),
            """.formatted(
                            Job.WEBHOOK_FIELD_NUMBER,
                            "job.outbox o where (o.account, o.kind, o.lane) = (l.account, l.kind, l.lane)",
                            TAKEABLE)
            + HOLD;

    private static final String TAKE_BY_ID = "with chosen as (select seq from job.outbox where id = $3), " + HOLD;

    /** A failure counts only while the job is still this node's. The calls behind a failed one wait with it. */
    private static final String REPORT = """
            with reports as (
                select * from unnest($3::bigint[], $4::text[], $5::text[], $6::bigint[]) r (seq, outcome, detail, due)),
            gone as (
                delete from job.outbox o using reports r
                where o.seq = any($3) and o.seq = r.seq
                    and (r.outcome = 'SENT' or r.outcome = 'FAILED' and o.holder = $1)
                returning o.*, r.outcome, r.detail),
            retried as (
                update job.outbox o set attempts = attempts + 1, due_at = r.due, holder = null, held_until = 0
                from reports r
                where o.seq = any($3) and o.seq = r.seq and r.outcome = 'RETRYING' and o.holder = $1
                returning o.*, r.outcome, r.detail),
            parked as (
                update job.outbox o set due_at = r.due_at
                from retried r, lateral (
                    select seq from job.outbox
                    where (account, kind, lane) = (r.account, r.kind, r.lane) and seq > r.seq and due_at < r.due_at
                    for update skip locked) behind
                where r.kind = %d and o.seq = behind.seq),
            entries as (select *, $2::bigint as at, 1 as times from (table gone union all table retried) ended),
            """.formatted(Job.WEBHOOK_FIELD_NUMBER) + DeadList.BURY + DeliveryLog.APPEND;

    private final Sql sql;
    private final UUID node;
    private final InstantSource clock;

    public Turns(Sql sql, UUID node, InstantSource clock) {
        this.sql = sql;
        this.node = node;
        this.clock = clock;
    }

    /** The lanes that may have a job for this node now. It only reads. */
    public Future<List<Lane>> due(Set<Job.WorkCase> kinds) {
        return sql.query(DUE, whoAndWhen().addValue(Columns.kinds(kinds)))
                .map(rows -> rows.stream().map(Lane::of).toList());
    }

    /** Leases the next job of each lane that has one. */
    public Future<Map<Lane, Turn>> take(Set<Lane> lanes) {
        return sql.query(TAKE, Lane.addColumns(whoAndWhen(), lanes))
                .map(rows -> rows.stream()
                        .map(Turn::of)
                        .collect(Collectors.toMap(turn -> Lane.of(turn.job()), turn -> turn)));
    }

    /** Leases one job out of turn, if it can be had. */
    public Future<List<Turn>> take(String id) {
        return sql.query(TAKE_BY_ID, whoAndWhen().addString(id))
                .map(rows -> rows.stream().map(Turn::of).toList());
    }

    /** Ends leases, and notes how each went in its account's delivery log. Repeating it does no harm. */
    public Future<Void> report(Collection<Report> reports) {
        return sql.query(
                        REPORT,
                        whoAndWhen()
                                .addValue(Columns.longs(reports, Report::key))
                                .addValue(Columns.texts(
                                        reports, report -> report.outcome().name()))
                                .addValue(Columns.texts(reports, report -> Summary.line(report.detail())))
                                .addValue(Columns.longs(reports, Report::dueAt)))
                .mapEmpty();
    }

    /** Tells the other nodes to leave this one's webhooks to it for so long. */
    public Future<Void> claimWebhooks(Duration term) {
        return sql.query(
                        "insert into job.caller values ($1, $2) on conflict (node) do update set alive_until = $2",
                        Tuple.of(node, clock.millis() + term.toMillis()))
                .mapEmpty();
    }

    /** Ends this node's claim, and those that have run out. */
    public Future<Void> leaveWebhooks() {
        return sql.query("delete from job.caller where node = $1 or alive_until < $2", whoAndWhen())
                .mapEmpty();
    }

    private Tuple whoAndWhen() {
        return Tuple.tuple().addUUID(node).addLong(clock.millis());
    }
}
