package io.pinrelay.telemetry.store;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import io.pinrelay.core.history.Ranges;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.protocol.Pin;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.TallyTable;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Answers queries, from Postgres and from what this node has not stored yet. Each query first counts its way to the
 * farthest chunk that it needs, so its cost does not grow with what else is stored. Any thread may use it.
 */
public final class History implements Ranges {
    private static final String LATEST = """
            SELECT newest.*, asked.place, asked.id
            FROM unnest($1::bigint[]) WITH ORDINALITY AS asked (id, place),
                 LATERAL (SELECT coalesce(min(start), 0) AS start FROM (
                     SELECT start
                     FROM (SELECT start, unnest(last_time) AS at FROM {chunks}
                           WHERE series = asked.id AND start < $2 ORDER BY start DESC) AS points
                     WHERE at < $2 OFFSET $3::bigint + $4::bigint LIMIT 1) AS found) AS farthest,
                 LATERAL (SELECT time, count, sum, min, max, last, last_time FROM {view}
                          WHERE series = asked.id AND time < $2 AND chunk < $2 AND chunk >= farthest.start
                          ORDER BY time DESC LIMIT $3 OFFSET $4) AS newest
            ORDER BY asked.place, newest.time""";

    private static final String RANGE = """
            SELECT oldest.*
            FROM (SELECT coalesce(min(start), $3::bigint) AS start FROM (
                     SELECT start
                     FROM (SELECT start, unnest(last_time) AS at FROM {chunks}
                           WHERE series = $1 AND start > $2::bigint - {chunk} AND start < $3 ORDER BY start) AS points
                     WHERE at >= $2 OFFSET $4 LIMIT 1) AS found) AS farthest,
                 LATERAL (SELECT time, count, sum, min, max, last, last_time FROM {view}
                          WHERE series = $1 AND time >= $2 AND time < $3
                              AND chunk > $2 - {chunk} AND chunk <= farthest.start
                          ORDER BY time LIMIT $4) AS oldest""";

    private static final String SERIES = """
            SELECT found.series FROM unnest($1::bigint[], $2::bigint[]) AS asked (low, high),
                LATERAL (SELECT series FROM {chunks} WHERE series BETWEEN low AND high
                         UNION SELECT series FROM telemetry.inbox WHERE series BETWEEN low AND high) AS found""";

    private static final String SNAPSHOT = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";
    private static final String RETIRED = "SELECT FROM telemetry.retired WHERE series @> $1::bigint LIMIT 1";

    private final Database database;
    private final Unstored unstored;
    private final InstantSource clock;

    public History(Database database, Unstored unstored, InstantSource clock) {
        this.database = database;
        this.unstored = unstored;
        this.clock = clock;
    }

    public Future<List<List<Rollup>>> latest(List<Long> series, Step step, int count, int skip) {
        long end = step.startOf(clock.millis());
        Tuple arguments = Tuple.of(series.toArray(Long[]::new), end, (long) count, (long) skip);
        return unstored.catchUpTo(end)
                .compose(caughtUp -> database.query(Shelf.of(step).sql(LATEST), arguments))
                .map(rows -> {
                    List<List<Rollup>> found = Stream.<List<Rollup>>generate(ArrayList::new)
                            .limit(series.size())
                            .toList();
                    rows.forEach(row -> found.get(row.getInteger(7) - 1).add(rollup(tally(row.getLong(8), row), step)));
                    return found;
                });
    }

    @Override
    public Future<List<Rollup>> range(long series, Step step, long from, long to, int limit) {
        Tuple arguments = Tuple.of(series, Math.max(from, 0), to, (long) limit);
        return unstored.catchUpTo(Step.MINUTE.startOf(clock.millis()))
                .compose(caughtUp -> database.transaction(snapshot -> snapshot.query(SNAPSHOT)
                        .execute()
                        .compose(begun -> missingFrom(snapshot, series))
                        .compose(missing -> snapshot.preparedQuery(Shelf.of(step).sql(RANGE))
                                .execute(arguments)
                                .map(rows -> new TallyTable(step)
                                        .addAll(rows.stream()
                                                .map(row -> tally(series, row))
                                                .toList())
                                        .addAll(missing)))))
                .map(table -> table.tallies().stream()
                        .map(tally -> rollup(tally, step))
                        .filter(rollup -> rollup.time() >= from && rollup.time() < to)
                        .sorted(comparingLong(Rollup::time))
                        .limit(limit)
                        .toList());
    }

    /** The pins of a device of which Postgres has rollups, in the order of their indexes. */
    public Future<List<Pin>> pinsWithHistory(SeriesIds device, Step step) {
        return database.query(Shelf.of(step).sql(SERIES), RollupStore.ends(device.all()))
                .map(rows -> rows.stream()
                        .map(row -> row.getLong(0))
                        .filter(series -> device.of(pinOf(series)) == series)
                        .map(History::pinOf)
                        .sorted(comparingInt(Pin::index))
                        .toList());
    }

    private Future<List<Tally>> missingFrom(SqlClient snapshot, long series) {
        return unstored.missingFrom(snapshot, series).compose(missing -> missing.isEmpty()
                ? succeededFuture(missing)
                : snapshot.preparedQuery(RETIRED)
                        .execute(Tuple.of(series))
                        .map(retired -> retired.size() == 0 ? missing : List.of()));
    }

    private static Pin pinOf(long series) {
        return Pin.ofIndex((int) (series % (1 << Pin.INDEX_BITS)));
    }

    private static Tally tally(long series, Row row) {
        Tally tally = new Tally().reset(series, row.getDouble(5), row.getLong(6));
        tally.count = row.getLong(1);
        tally.sum = row.getDouble(2);
        tally.min = row.getDouble(3);
        tally.max = row.getDouble(4);
        return tally;
    }

    private static Rollup rollup(Tally tally, Step step) {
        return new Rollup(tally.start(step), tally.count, tally.sum, tally.min, tally.max, tally.last);
    }
}
