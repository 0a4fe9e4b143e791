package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.proto.Batch;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The telemetry tables. Any thread may use it. */
final class RollupStore {
    private static final int PURGE_ROWS = 5_000;

    /** Changes no row if the batch was applied before. If that is still under way, this waits for its outcome. */
    private static final String CLAIM = """
            INSERT INTO telemetry.origins AS known (origin, spool, sequence) VALUES ($1, $2, $3)
            ON CONFLICT (origin) DO UPDATE SET sequence = excluded.sequence WHERE known.sequence < excluded.sequence""";

    private static final String PREPARE =
            "SELECT pg_advisory_xact_lock_shared(telemetry.batch_lock()), telemetry.make_partitions($1)";

    private static final String RETIRED_AMONG = """
            SELECT sent.id FROM unnest($1::bigint[]) AS sent (id)
            WHERE EXISTS (SELECT FROM telemetry.retired WHERE series @> sent.id)""";

    private static final String UPSERT = """
            INSERT INTO telemetry.%1$s AS known (series, time, count, sum, min, max, last, last_time)
            SELECT unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::float8[]),
                   unnest($5::float8[]), unnest($6::float8[]), unnest($7::float8[]), unnest($8::bigint[])
            ON CONFLICT (series, time) DO UPDATE SET
                count = known.count + excluded.count,
                sum = least(greatest(known.sum + excluded.sum, -%2$s::float8), %2$s::float8),
                min = least(known.min, excluded.min),
                max = greatest(known.max, excluded.max),
                last = CASE WHEN excluded.last_time >= known.last_time THEN excluded.last ELSE known.last END,
                last_time = greatest(known.last_time, excluded.last_time)""";

    private static final String LATEST = """
            SELECT asked.place, newest.*
            FROM unnest($1::bigint[]) WITH ORDINALITY AS asked (id, place),
                 LATERAL (SELECT time, count, sum, min, max, last FROM telemetry.%s
                          WHERE series = asked.id AND time < $2 ORDER BY time DESC LIMIT $3 OFFSET $4) AS newest
            WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> asked.id)
            ORDER BY asked.place, newest.time""";

    private static final String RETIRE =
            "INSERT INTO telemetry.retired (first_series, last_series) SELECT * FROM unnest($1::bigint[], $2::bigint[])";

    private final Database database;

    RollupStore(Database database) {
        this.database = database;
    }

    /** Adds a batch to the minutes, hours and days, unless that has been done. */
    Future<Void> apply(Batch batch, UUID spool) {
        Tuple claim = Tuple.of(UUID.fromString(batch.getOrigin()), spool, batch.getSequence());
        return database.transaction(transaction -> run(transaction, CLAIM, claim)
                .compose(claimed -> claimed.rowCount() == 0
                        ? succeededFuture()
                        : add(transaction, RowsCodec.decode(batch.getRows()))));
    }

    /** Deletes the watermarks of a spool's earlier runs, of which no batch can come again. */
    Future<Void> forgetAllBut(Journal.Origins origins) {
        Tuple arguments =
                Tuple.of(origins.spool()).addArrayOfUUID(origins.live().toArray(UUID[]::new));
        return database.query("DELETE FROM telemetry.origins WHERE spool = $1 AND origin <> ALL ($2)", arguments)
                .mapEmpty();
    }

    /** For each series, its newest intervals that start before {@code end}, oldest first. */
    Future<List<List<Rollup>>> latest(List<Long> series, Step step, long end, int count, int skip) {
        Tuple arguments = Tuple.of(series.toArray(Long[]::new), end, (long) count, (long) skip);
        return database.query(LATEST.formatted(table(step)), arguments).map(rows -> {
            List<List<Rollup>> found = Stream.<List<Rollup>>generate(ArrayList::new)
                    .limit(series.size())
                    .toList();
            rows.forEach(row -> found.get(row.getInteger(0) - 1).add(rollup(row)));
            return found;
        });
    }

    Future<Void> retire(SqlClient transaction, List<SeriesRange> ranges) {
        Long[] firsts = ranges.stream().map(SeriesRange::first).toArray(Long[]::new);
        Long[] lasts = ranges.stream().map(SeriesRange::last).toArray(Long[]::new);
        return run(transaction, RETIRE, Tuple.tuple().addArrayOfLong(firsts).addArrayOfLong(lasts))
                .mapEmpty();
    }

    /** Deletes some rows of retired series, and tells whether more may be left. */
    Future<Boolean> purge() {
        return database.query("SELECT telemetry.purge($1)", Tuple.of(PURGE_ROWS))
                .map(rows -> rows.iterator().next().getBoolean(0));
    }

    private static Future<Void> add(SqlClient transaction, List<Tally> minutes) {
        return run(transaction, PREPARE, Tuple.of(minutes.get(0).lastTime))
                .compose(prepared -> withoutRetired(transaction, minutes))
                .compose(live -> upsert(transaction, Step.MINUTE, live)
                        .compose(done -> upsert(transaction, Step.HOUR, live))
                        .compose(done -> upsert(transaction, Step.DAY, live)))
                .mapEmpty();
    }

    private static Future<List<Tally>> withoutRetired(SqlClient transaction, List<Tally> tallies) {
        Long[] series = tallies.stream().map(tally -> tally.series).toArray(Long[]::new);
        return run(transaction, RETIRED_AMONG, Tuple.tuple().addArrayOfLong(series))
                .map(rows -> {
                    Set<Long> retired = new HashSet<>();
                    rows.forEach(row -> retired.add(row.getLong(0)));
                    return tallies.stream()
                            .filter(tally -> !retired.contains(tally.series))
                            .toList();
                });
    }

    private static Future<RowSet<Row>> upsert(SqlClient transaction, Step step, List<Tally> minutes) {
        Collection<Tally> rows = new TallyTable(step).addAll(minutes).tallies();
        Tuple columns = Tuple.tuple()
                .addArrayOfLong(rows.stream().map(row -> row.series).toArray(Long[]::new))
                .addArrayOfLong(rows.stream().map(row -> row.start(step)).toArray(Long[]::new))
                .addArrayOfLong(rows.stream().map(row -> row.count).toArray(Long[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.sum).toArray(Double[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.min).toArray(Double[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.max).toArray(Double[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.last).toArray(Double[]::new))
                .addArrayOfLong(rows.stream().map(row -> row.lastTime).toArray(Long[]::new));
        return run(transaction, UPSERT.formatted(table(step), Tally.MAX_SUM), columns);
    }

    private static Future<RowSet<Row>> run(SqlClient transaction, String sql, Tuple arguments) {
        return transaction.preparedQuery(sql).execute(arguments);
    }

    private static Rollup rollup(Row row) {
        return new Rollup(
                row.getLong(1), row.getLong(2), row.getDouble(3), row.getDouble(4), row.getDouble(5), row.getDouble(6));
    }

    private static String table(Step step) {
        return switch (step) {
            case MINUTE -> "minutes";
            case HOUR -> "hours";
            case DAY -> "days";
        };
    }
}
