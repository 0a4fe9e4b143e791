package io.pinrelay.job.store;

import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.stream.Collectors;

/**
 * Keeps Postgres's plans fit for a backlog. An outbox is mostly empty, so Postgres settles on reading all of it for each
 * look-up, and would keep to that for up to a minute after it has filled: 50 times slower, just when it matters.
 */
public final class Statistics {
    /** Tables that have doubled, and the outbox if it has filled again within the pages that it had. */
    private static final String OUTGROWN = """
            select oid::regclass::text from pg_class
            where oid in ('job.outbox'::regclass, 'job.log'::regclass, 'job.dead'::regclass, 'job.ntfy'::regclass,
                    'job.mail_count'::regclass)
                and (pg_relation_size(oid) / 8192 > 2 * relpages + 16
                    or relname = 'outbox' and reltuples < 500
                        and exists (select from job.outbox order by seq offset 1000))
            """;

    private Statistics() {}

    /** Analyses the tables that need it, which makes every connection plan again. Otherwise it only reads. */
    public static Future<Void> refresh(Sql sql) {
        return sql.query(OUTGROWN, Tuple.tuple()).compose(rows -> {
            String tables = rows.stream().map(row -> row.getString(0)).collect(Collectors.joining(", "));
            return tables.isEmpty()
                    ? Future.succeededFuture()
                    : sql.query("analyze (skip_locked) " + tables, Tuple.tuple())
                            .mapEmpty();
        });
    }
}
