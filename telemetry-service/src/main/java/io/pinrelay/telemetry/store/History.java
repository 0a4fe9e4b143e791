package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Answers queries, from Postgres and from what this node has not stored yet. Any thread may use it. */
public final class History {
    private static final String LATEST = """
            SELECT asked.place, newest.*
            FROM unnest($1::bigint[]) WITH ORDINALITY AS asked (id, place),
                 LATERAL (SELECT time, count, sum, min, max, last FROM telemetry.%s
                          WHERE series = asked.id AND time < $2 ORDER BY time DESC LIMIT $3 OFFSET $4) AS newest
            WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> asked.id)
            ORDER BY asked.place, newest.time""";

    private static final String RANGE = """
            SELECT 1, time, count, sum, min, max, last FROM telemetry.%s
            WHERE series = $1 AND time >= $2 AND time < $3
                AND NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> $1::bigint)
            ORDER BY time LIMIT $4""";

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
                .compose(caughtUp -> database.query(LATEST.formatted(RollupStore.table(step)), arguments))
                .map(rows -> {
                    List<List<Rollup>> found = Stream.<List<Rollup>>generate(ArrayList::new)
                            .limit(series.size())
                            .toList();
                    rows.forEach(row -> found.get(row.getInteger(0) - 1).add(rollup(row)));
                    return found;
                });
    }

    public Future<List<Rollup>> range(long series, Step step, long from, long to, int limit) {
        Tuple arguments = Tuple.of(series, from, to, (long) limit);
        return unstored.catchUpTo(Step.MINUTE.startOf(clock.millis()))
                .compose(caughtUp -> database.query(RANGE.formatted(RollupStore.table(step)), arguments))
                .map(rows -> rows.stream().map(History::rollup).toList());
    }

    private static Rollup rollup(Row row) {
        return new Rollup(
                row.getLong(1), row.getLong(2), row.getDouble(3), row.getDouble(4), row.getDouble(5), row.getDouble(6));
    }
}
