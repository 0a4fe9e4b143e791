package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** What became of each account's jobs. */
public final class DeliveryLog {
    /** If the same thing happened several times, the time and the id are the latest's. */
    public record Entry(
            Instant at, String id, Job.WorkCase kind, String summary, Outcome outcome, String detail, long times) {}

    /** Something to say of a job that is not in the outbox. */
    public record Note(Job job, long at, Outcome outcome, String detail, long times) {}

    /** Entries for each account, kind and outcome. */
    public static final int KEPT = 100;

    /**
     * Ends a statement that has defined {@code entries}. Trimming costs a walk over all that is kept, so only one entry
     * in 16 sets it off.
     */
    static final String APPEND = """
            trimmed as (
                delete from job.log where ctid = any(array(
                    select old.ctid
                    from (select distinct account, kind, outcome from entries where random() < 1.0 / 16) shelf,
                    lateral (
                        select ctid from job.log
                        where (account, kind, outcome) = (shelf.account, shelf.kind, shelf.outcome) and seq <= (
                            select seq from job.log
                            where (account, kind, outcome) = (shelf.account, shelf.kind, shelf.outcome)
                            order by seq desc offset %1$d limit 1)
                        for update skip locked) old)))
            insert into job.log (account, kind, outcome, at, id, summary, detail, times)
            select account, kind, outcome, at, id, summary, detail, times
            from (select *, row_number() over (partition by account, kind, outcome order by seq desc) as age
                  from entries) ranked
            where age <= %1$d order by seq
            """.formatted(KEPT);

    /** What was not sent for the same reason within the hour is counted on its earlier entry. */
    private static final String NOTE = """
            with notes as (
                select account, kind, outcome, summary, detail,
                    max(seq) as seq, max(at) as at, max(id) as id, sum(times) as times
                from unnest($1::bigint[], $2::smallint[], $3::text[], $4::text[], $5::text[], $6::bigint[], $7::text[],
                    $8::bigint[]) with ordinality given (account, kind, outcome, summary, detail, at, id, times, seq)
                where account not in (select job.forgotten_among($1))
                group by 1, 2, 3, 4, 5),
            counted as (
                update job.log set times = log.times + notes.times, at = notes.at, id = notes.id
                from notes, lateral (
                    select ctid from job.log
                    where (account, kind, outcome, summary, detail)
                        = (notes.account, notes.kind, notes.outcome, notes.summary, notes.detail)
                        and outcome = 'NOT_SENT' and at > notes.at - 3600000
                    order by seq desc limit 1 for update skip locked) same
                where log.ctid = same.ctid
                returning notes.seq),
            entries as (select * from notes where seq not in (select seq from counted)),
            """ + APPEND;

    private DeliveryLog() {}

    public static Future<Void> add(Sql sql, Collection<Note> notes) {
        if (notes.isEmpty()) {
            return Future.succeededFuture();
        }
        return sql.query(
                        NOTE,
                        Tuple.of(
                                Columns.longs(notes, note -> note.job().getAccount()),
                                Columns.kinds(notes.stream()
                                        .map(note -> note.job().getWorkCase())
                                        .toList()),
                                Columns.texts(notes, note -> note.outcome().name()),
                                Columns.texts(notes, note -> Summary.of(note.job())),
                                Columns.texts(notes, note -> Summary.line(note.detail())),
                                Columns.longs(notes, Note::at),
                                Columns.texts(notes, note -> note.job().getId()),
                                Columns.longs(notes, Note::times)))
                .mapEmpty();
    }

    /** The newest entries, newest first. */
    public static Future<List<Entry>> read(Sql sql, long account, int most) {
        return sql.query(
                        "select * from job.log where account = $1 order by at desc, seq desc limit $2",
                        Tuple.of(account, (long) most))
                .map(rows -> rows.stream()
                        .map(row -> new Entry(
                                Instant.ofEpochMilli(row.getLong("at")),
                                row.getString("id"),
                                Columns.kind(row),
                                row.getString("summary"),
                                Outcome.valueOf(row.getString("outcome")),
                                row.getString("detail"),
                                row.getLong("times")))
                        .toList());
    }
}
