package io.pinrelay.telemetry.store;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.OutageLog;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Moves the finished hours from the inbox into the chunks of all three steps. It goes through the series once an hour,
 * a slice at a time, and what comes in behind it waits for the next hour. Queries read both places, so they never notice.
 */
final class Packer {
    private static final int SLICE_ROWS = 10_000;

    /** By then an hour's last minute has been flushed. */
    private static final long GRACE_MILLIS = 2 * Step.MINUTE.millis();

    /** The last key of the next slice, and the days in it. */
    private static final String SLICE = """
            SELECT max(ARRAY[series, last_time]), array_agg(DISTINCT last_time - last_time %% 86400000)
            FROM (SELECT series, last_time FROM telemetry.inbox WHERE series >= $1 AND last_time >= 0 AND last_time < $2
                  ORDER BY series, last_time LIMIT %d) AS slice""".formatted(SLICE_ROWS);

    /** It takes only the days that were seen, as a row that has come since may have no partition. */
    private static final String TAKE = """
            WITH taken AS (
                DELETE FROM telemetry.inbox
                WHERE series BETWEEN $1 AND $3 AND last_time < $2 AND (series < $3 OR last_time <= $4)
                    AND last_time - last_time % 86400000 = ANY ($5)
                RETURNING *),
            hourly AS (
                SELECT series, max(last_time) AS last_time, sum(count)::bigint AS count, telemetry.bounded_sum(sum) AS sum,
                       min(min) AS min, max(max) AS max, (max(ARRAY[last_time, arrival, last]))[3] AS last, 1 AS arrival
                FROM taken GROUP BY series, last_time / 3600000),
            retired AS (
                SELECT series FROM hourly WHERE EXISTS (SELECT FROM telemetry.retired WHERE series @> hourly.series))""";

    /** Rewrites the chunks that new rows belong in, as the sum of those rows and of what the chunks held. */
    private static final String SHELVE = """
            , shelved_{name} AS (
                INSERT INTO {chunks} (series, start, last_time, count, sum, min, max, last)
                SELECT series, last_time - last_time % {chunk},
                       array_agg(last_time ORDER BY last_time), array_agg(count ORDER BY last_time),
                       array_agg(sum ORDER BY last_time), array_agg(min ORDER BY last_time),
                       array_agg(max ORDER BY last_time), array_agg(last ORDER BY last_time)
                FROM (SELECT series, max(last_time) AS last_time, sum(count)::bigint AS count,
                             telemetry.bounded_sum(sum) AS sum, min(min) AS min, max(max) AS max,
                             (max(ARRAY[last_time, arrival, last]))[3] AS last
                      FROM (SELECT series, last_time, count, sum, min, max, last, arrival FROM {source}
                            WHERE last_time - last_time % 86400000 = ANY ({days})
                            UNION ALL
                            SELECT series, old.*, 0
                            FROM (SELECT DISTINCT series, last_time - last_time % {chunk} AS start FROM hourly) AS touched,
                                 LATERAL (SELECT unnest(last_time), unnest(count), unnest(sum), unnest(min), unnest(max),
                                                 unnest(last)
                                          FROM {chunks} WHERE series = touched.series AND start = touched.start) AS old
                           ) AS parts
                      GROUP BY series, last_time / {step}) AS points
                WHERE series <> ALL (ARRAY(TABLE retired))
                GROUP BY 1, 2
                ON CONFLICT (series, start) DO UPDATE SET (last_time, count, sum, min, max, last) =
                    (excluded.last_time, excluded.count, excluded.sum, excluded.min, excluded.max, excluded.last))""";

    /** From $6 on, for each shelf: the days that it has a partition for. The others have expired there. */
    private static final String PACK = Stream.of(Shelf.values())
            .map(shelf -> shelf.sql(SHELVE)
                    .replace("{name}", shelf.table)
                    .replace("{source}", shelf == Shelf.MINUTES ? "taken" : "hourly")
                    .replace("{days}", "$" + (6 + List.of(Shelf.values()).indexOf(shelf))))
            .collect(Collectors.joining("", TAKE, " SELECT count(*) FROM taken"));

    /** The inbox and the newest partitions change faster than their statistics, which would mislead the planner. */
    private static final String BY_INDEX = "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off;"
            + " SET LOCAL jit = off; SET LOCAL work_mem = '16MB'";

    private final Partitions partitions;
    private final OutageLog behind = new OutageLog(
            LoggerFactory.getLogger(Packer.class), "Packing history takes over an hour, so the inbox grows", "slices");
    private long sweepingSince;
    private long before;
    private long nextSeries;
    private boolean sweeping;

    Packer(Partitions partitions) {
        this.partitions = partitions;
    }

    /** Packs a slice, and tells whether more may be left. */
    Future<Boolean> step(SqlClient transaction, long now) {
        long finished = Step.HOUR.startOf(now - GRACE_MILLIS);
        if (!sweeping && finished == before) {
            return succeededFuture(false);
        }
        if (!sweeping || finished < before) {
            sweeping = true;
            sweepingSince = now;
            before = finished;
            nextSeries = Long.MIN_VALUE;
        }
        return transaction
                .query(BY_INDEX)
                .execute()
                .compose(set -> transaction.preparedQuery(SLICE).execute(Tuple.of(nextSeries, before)))
                .compose(rows -> {
                    Row slice = rows.iterator().next();
                    sweeping = slice.getValue(0) != null;
                    if (isBehind(now)) {
                        behind.add(1);
                    } else if (!sweeping) {
                        behind.end();
                    }
                    return sweeping
                            ? pack(transaction, now, slice.getArrayOfLongs(0), List.of(slice.getArrayOfLongs(1)))
                            : succeededFuture(finished != before);
                });
    }

    /** Whether the latest sweep has taken longer than the hour in which its rows came. */
    boolean isBehind(long now) {
        return now - sweepingSince > Step.HOUR.millis();
    }

    /** Making partitions is a step of its own, so that queries know of them before any row moves there. */
    private Future<Boolean> pack(SqlClient transaction, long now, Long[] lastKey, List<Long> days) {
        return partitions
                .timelines(transaction, now)
                .compose(timelines -> partitions
                        .make(transaction, timelines, days)
                        .compose(made -> made ? succeededFuture() : move(transaction, timelines, lastKey, days))
                        .map(true));
    }

    private Future<Long> move(SqlClient transaction, List<Timeline> timelines, Long[] lastKey, List<Long> days) {
        Tuple arguments =
                Tuple.of(nextSeries, before, lastKey[0], lastKey[1]).addArrayOfLong(days.toArray(Long[]::new));
        for (Timeline timeline : timelines) {
            arguments.addArrayOfLong(days.stream().filter(timeline::holds).toArray(Long[]::new));
        }
        return transaction.preparedQuery(PACK).execute(arguments).map(moved -> nextSeries = lastKey[0]);
    }
}
