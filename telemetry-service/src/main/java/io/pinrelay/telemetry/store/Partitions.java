package io.pinrelay.telemetry.store;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.store.Timeline.Span;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes and drops the partitions of the chunk tables, as their {@link Timeline}s say. Only a janitor calls it. */
final class Partitions {
    private static final String LIST = """
            SELECT parent.relname::text, part.oid::regclass::text, bounds[1]::bigint, bounds[2]::bigint
            FROM pg_inherits JOIN pg_class parent ON parent.oid = inhparent JOIN pg_class part ON part.oid = inhrelid,
                 regexp_match(pg_get_expr(part.relpartbound, part.oid), '(\\d+)\\D+(\\d+)') AS bounds
            WHERE parent.relnamespace = 'telemetry'::regnamespace AND parent.relkind = 'p'""";

    private static final String MAKE = "SELECT telemetry.make_partition($1, $2, $3)";

    /** Queries queue behind a drop that waits for its lock, which a backup may hold for minutes. So it hardly waits. */
    private static final String DROP = "SET LOCAL lock_timeout = '100ms'; DROP TABLE ";

    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final Logger LOG = LoggerFactory.getLogger(Partitions.class);

    private record Partition(String parent, String name, Span span) {}

    private final Retention retention;

    Partitions(Retention retention) {
        this.retention = retention;
    }

    Future<List<Timeline>> timelines(SqlClient transaction, long now) {
        return list(transaction).map(all -> timelines(all, now));
    }

    /** Makes the partitions that these days lack, and tells whether there were any. */
    Future<Boolean> make(SqlClient transaction, List<Timeline> timelines, List<Long> days) {
        List<Tuple> lacking = new ArrayList<>();
        for (Timeline timeline : timelines) {
            timeline.lacking(days)
                    .forEach(span -> lacking.add(Tuple.of(timeline.shelf().table, span.first(), span.end())));
        }
        return lacking.isEmpty()
                ? succeededFuture(false)
                : transaction.preparedQuery(MAKE).executeBatch(lacking).map(true);
    }

    /** Today gets its partitions even if it has no readings, or old ones would never expire. */
    Future<Boolean> makeCurrent(SqlClient transaction, long now) {
        return timelines(transaction, now)
                .compose(timelines -> make(transaction, timelines, List.of(Step.DAY.startOf(now))))
                .map(false);
    }

    /** Drops one expired partition, and tells whether there was one. */
    Future<Boolean> dropExpired(SqlClient transaction, long now) {
        return list(transaction)
                .compose(all -> timelines(all, now).stream()
                        .flatMap(timeline -> timeline.expired().stream()
                                .flatMap(span -> on(timeline.shelf(), all)
                                        .filter(partition -> partition.span().equals(span))))
                        .findFirst()
                        .map(oldest -> drop(transaction, oldest))
                        .orElse(succeededFuture(false)));
    }

    private static Future<Boolean> drop(SqlClient transaction, Partition partition) {
        return transaction
                .query(DROP + partition.name())
                .execute()
                .onSuccess(dropped -> LOG.info(
                        "Dropping {}, the history before {}",
                        partition.name(),
                        Instant.ofEpochMilli(partition.span().end())))
                .map(true)
                .recover(failure -> Future.failedFuture(
                        failure instanceof PgException refusal && LOCK_NOT_AVAILABLE.equals(refusal.getSqlState())
                                ? new IllegalStateException(partition.name() + " is being read, perhaps by a backup")
                                : failure));
    }

    private List<Timeline> timelines(List<Partition> all, long now) {
        return Stream.of(Shelf.values())
                .map(shelf -> new Timeline(
                        shelf,
                        retention.of(shelf.step),
                        now,
                        on(shelf, all).map(Partition::span).toList()))
                .toList();
    }

    private static Stream<Partition> on(Shelf shelf, List<Partition> all) {
        return all.stream().filter(partition -> partition.parent().equals(shelf.table));
    }

    private static Future<List<Partition>> list(SqlClient transaction) {
        return transaction
                .preparedQuery(LIST)
                .execute()
                .map(rows -> rows.stream()
                        .map(row -> new Partition(
                                row.getString(0), row.getString(1), new Span(row.getLong(2), row.getLong(3))))
                        .toList());
    }
}
