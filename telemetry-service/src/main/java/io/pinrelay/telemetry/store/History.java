package io.pinrelay.telemetry.store;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Collections.nCopies;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.pinrelay.core.history.Ranges;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Pin;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.TallyTable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/**
 * Answers queries, by adding up chunks, the inbox, imported history, and what this node has not stored yet. Each query
 * first counts its way to the farthest chunk that it needs, so its cost does not grow with what else is stored. Any
 * thread may use it.
 *
 * <p>Arguments stand in sub-selects, where the planner cannot see them. So it keeps one plan, instead of going through
 * every partition for each query. For the same reason imported chunks are counted through on their own.
 */
public final class History implements Ranges {
    /** Imported chunks in the form of the others: each point is one reading. */
    private static final String IMPORTED = """
            SELECT times, array_fill(1::bigint, ARRAY[cardinality(times)]), means, means, means, means, -1
            FROM telemetry.imported WHERE series = id AND step = {step}""";

    /**
     * For each series, the chunk and the imported chunk that are reached by counting $3 intervals back. The inbox can only
     * bring those nearer.
     */
    private static final String COUNT_BACK = """
            unnest((SELECT $1::bigint[]), (SELECT $2::bigint[])) WITH ORDINALITY AS asked (id, before, place),
                 LATERAL (SELECT coalesce(min(start), 0) AS start FROM (
                     SELECT start
                     FROM (SELECT start, unnest(last_time) AS at FROM {chunks}
                           WHERE series = id AND start < before ORDER BY start DESC) AS points
                     WHERE at < before OFFSET (SELECT $3::bigint) LIMIT 1) AS found) AS farthest,
                 LATERAL (SELECT coalesce(min(start), farthest.start - {imported} + 1) AS start FROM (
                     SELECT start
                     FROM (SELECT start, unnest(times) AS at FROM telemetry.imported
                           WHERE series = id AND step = {step} AND start > farthest.start - {imported} AND start < before
                           ORDER BY start DESC) AS points
                     WHERE at < before OFFSET (SELECT $3::bigint) LIMIT 1) AS found) AS farthest_imported""";

    private static final String LATEST = """
            SELECT parts.*, asked.place
            FROM {count back},
                 LATERAL (SELECT last_time, count, sum, min, max, last, 0 AS arrival FROM {chunks}
                          WHERE series = id AND start >= farthest.start AND start < before
                          UNION ALL
                          SELECT ARRAY[last_time], ARRAY[count], ARRAY[sum], ARRAY[min], ARRAY[max], ARRAY[last], arrival
                          FROM telemetry.inbox WHERE series = id AND last_time >= farthest.start AND last_time < before
                          UNION ALL
                          {imported chunks} AND start >= farthest_imported.start AND start < before) AS parts
            WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> asked.id)""".replace("{count back}", COUNT_BACK).replace("{imported chunks}", IMPORTED);

    /** For each series, the start of the oldest interval that is passed over. */
    private static final String SKIP = """
            SELECT coalesce((
                SELECT DISTINCT at - at % {step}
                FROM (SELECT unnest(last_time) FROM {chunks} WHERE series = id AND start >= farthest.start AND start < before
                      UNION ALL
                      SELECT last_time FROM telemetry.inbox WHERE series = id AND last_time >= farthest.start
                      UNION ALL
                      SELECT unnest(times) FROM telemetry.imported
                      WHERE series = id AND step = {step} AND start >= farthest_imported.start AND start < before) AS points (at)
                WHERE at < before ORDER BY 1 DESC OFFSET (SELECT $3::bigint) LIMIT 1), 0)
            FROM {count back} ORDER BY place""".replace("{count back}", COUNT_BACK);

    private static final String RANGE = """
            SELECT parts.*
            FROM (VALUES ((SELECT $1::bigint), (SELECT $2::bigint), (SELECT $3::bigint))) AS asked (id, since, before),
                 LATERAL (SELECT coalesce(min(start), before) AS start FROM (
                     SELECT start
                     FROM (SELECT start, unnest(last_time) AS at FROM {chunks}
                           WHERE series = id AND start > since - {chunk} AND start < before ORDER BY start) AS points
                     WHERE at >= since OFFSET (SELECT $4::bigint) LIMIT 1) AS found) AS farthest,
                 LATERAL (SELECT coalesce(min(start), before) AS start FROM (
                     SELECT start
                     FROM (SELECT start, unnest(times) AS at FROM telemetry.imported
                           WHERE series = id AND step = {step} AND start > since - {imported} AND start < before
                           ORDER BY start) AS points
                     WHERE at >= since OFFSET (SELECT $4::bigint) LIMIT 1) AS found) AS farthest_imported,
                 LATERAL (SELECT last_time, count, sum, min, max, last, 0 AS arrival FROM {chunks}
                          WHERE series = id AND start > since - {chunk} AND start <= farthest.start
                          UNION ALL
                          SELECT ARRAY[last_time], ARRAY[count], ARRAY[sum], ARRAY[min], ARRAY[max], ARRAY[last], arrival
                          FROM telemetry.inbox WHERE series = id AND last_time >= since AND last_time - {chunk} < farthest.start
                          UNION ALL
                          {imported chunks} AND start > since - {imported} AND start <= farthest_imported.start) AS parts
            WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> asked.id)""".replace("{imported chunks}", IMPORTED);

    private static final String SERIES = """
            SELECT found.series FROM unnest($1::bigint[], $2::bigint[]) AS asked (low, high),
                LATERAL (SELECT series FROM {chunks} WHERE series BETWEEN low AND high
                         UNION SELECT series FROM telemetry.inbox WHERE series BETWEEN low AND high
                         UNION SELECT series FROM telemetry.imported WHERE series BETWEEN low AND high AND step = {step}) AS found""";

    private static final String SNAPSHOT = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";
    private static final String RETIRED = "SELECT FROM telemetry.retired WHERE series @> $1::bigint LIMIT 1";

    private record Found(List<Row> rows, List<Tally> missing) {}

    private final Database database;
    private final Unstored unstored;
    private final InstantSource clock;

    public History(Database database, Unstored unstored, InstantSource clock) {
        this.database = database;
        this.unstored = unstored;
        this.clock = clock;
    }

    /** If this node cannot catch up, a chart that lacks its newest readings is better than none. */
    public Future<List<List<Rollup>>> latest(List<Long> series, Step step, int count, int skip) {
        long end = step.startOf(clock.millis());
        Long[] ids = series.toArray(Long[]::new);
        return unstored.catchUpTo(end)
                .transform(caughtUpOrNot -> endsOfPage(ids, step, end, skip))
                .compose(ends -> database.query(Shelf.of(step).sql(LATEST), Tuple.of(ids, ends, (long) count))
                        .compose(rows -> offTheLoop(() -> newest(rows, ends, step, count))));
    }

    @Override
    public Future<List<Rollup>> range(long series, Step step, long from, long to, int limit) {
        Tuple arguments = Tuple.of(series, Math.max(from, 0), to, (long) limit);
        return unstored.catchUpTo(Step.MINUTE.startOf(clock.millis()))
                .compose(caughtUp -> database.transaction(snapshot -> read(snapshot, series, step, arguments))
                        .compose(found -> offTheLoop(() -> addUp(found.rows(), found.missing(), series, step).stream()
                                .filter(rollup -> rollup.time() >= from && rollup.time() < to)
                                .limit(limit)
                                .toList())));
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

    private Future<Long[]> endsOfPage(Long[] series, Step step, long end, int skip) {
        Long[] ends = nCopies(series.length, end).toArray(Long[]::new);
        return skip == 0
                ? succeededFuture(ends)
                : database.query(Shelf.of(step).sql(SKIP), Tuple.of(series, ends, skip - 1L))
                        .map(rows -> rows.stream().map(row -> row.getLong(0)).toArray(Long[]::new));
    }

    private Future<Found> read(SqlClient snapshot, long series, Step step, Tuple arguments) {
        return snapshot.query(SNAPSHOT)
                .execute()
                .compose(begun -> missingFrom(snapshot, series))
                .compose(missing -> snapshot.preparedQuery(Shelf.of(step).sql(RANGE))
                        .execute(arguments)
                        .map(rows -> new Found(rows.stream().toList(), missing)));
    }

    private Future<List<Tally>> missingFrom(SqlClient snapshot, long series) {
        return unstored.missingFrom(snapshot, series)
                .compose(missing -> missing.isEmpty()
                        ? succeededFuture(missing)
                        : snapshot.preparedQuery(RETIRED)
                                .execute(Tuple.of(series))
                                .map(retired -> retired.size() == 0 ? missing : List.of()));
    }

    private static Pin pinOf(long series) {
        return Pin.ofIndex((int) (series % (1 << Pin.INDEX_BITS)));
    }

    /** A large answer takes longer to add up than the relay should wait. */
    private static <T> Future<T> offTheLoop(Callable<T> work) {
        return requireNonNull(Vertx.currentContext()).executeBlocking(work, false);
    }

    private static List<List<Rollup>> newest(RowSet<Row> rows, Long[] ends, Step step, int count) {
        Map<Integer, List<Row>> byPlace = rows.stream().collect(groupingBy(row -> row.getInteger("place")));
        return IntStream.range(0, ends.length)
                .mapToObj(i -> addUp(byPlace.getOrDefault(i + 1, List.of()), List.of(), 0, step).stream()
                        .filter(rollup -> rollup.time() < ends[i])
                        .toList())
                .map(line -> line.subList(Math.max(0, line.size() - count), line.size()))
                .toList();
    }

    /** The rollups of one series, oldest first. */
    private static List<Rollup> addUp(List<Row> rows, List<Tally> later, long series, Step step) {
        TallyTable table = new TallyTable(step);
        rows.stream()
                .sorted(comparingLong(row -> row.getLong("arrival")))
                .forEachOrdered(row -> table.addAll(unpack(row, series)));
        return table.addAll(later).tallies().stream()
                .map(tally -> rollup(tally, step))
                .sorted(comparingLong(Rollup::time))
                .toList();
    }

    private static List<Tally> unpack(Row chunk, long series) {
        Long[] lastTimes = chunk.getArrayOfLongs(0);
        Long[] counts = chunk.getArrayOfLongs(1);
        Double[] sums = chunk.getArrayOfDoubles(2);
        Double[] mins = chunk.getArrayOfDoubles(3);
        Double[] maxes = chunk.getArrayOfDoubles(4);
        Double[] lasts = chunk.getArrayOfDoubles(5);
        List<Tally> tallies = new ArrayList<>(lastTimes.length);
        for (int i = 0; i < lastTimes.length; i++) {
            Tally tally = new Tally().reset(series, lasts[i], lastTimes[i]);
            tally.count = counts[i];
            tally.sum = sums[i];
            tally.min = mins[i];
            tally.max = maxes[i];
            tallies.add(tally);
        }
        return tallies;
    }

    private static Rollup rollup(Tally tally, Step step) {
        return new Rollup(tally.start(step), tally.count, tally.sum, tally.min, tally.max, tally.last);
    }
}
