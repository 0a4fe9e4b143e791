package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.TallyTable;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The telemetry tables. Any thread may use it. */
public final class RollupStore {
    private static final int PURGE_ROWS = 5_000;

    private static final String PREPARE =
            "SELECT pg_advisory_xact_lock_shared(telemetry.batch_lock()), telemetry.make_partitions(unnest($1::bigint[]))";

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

    private static final String RETIRE =
            "INSERT INTO telemetry.retired (first_series, last_series) SELECT * FROM unnest($1::bigint[], $2::bigint[])";

    private final Database database;
    private final InstantSource clock;

    public RollupStore(Database database, Retention retention, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Whoever runs a store ticks one of these. */
    public Janitor janitor() {
        return new Janitor(this, clock);
    }

    public Future<Void> retire(SqlClient transaction, List<SeriesRange> ranges) {
        Long[] firsts = ranges.stream().map(SeriesRange::first).toArray(Long[]::new);
        Long[] lasts = ranges.stream().map(SeriesRange::last).toArray(Long[]::new);
        return run(transaction, RETIRE, Tuple.tuple().addArrayOfLong(firsts).addArrayOfLong(lasts))
                .mapEmpty();
    }

    /** Deletes some rows of retired series, and tells whether more may be left. */
    public Future<Boolean> purge() {
        return database.query("SELECT telemetry.purge($1)", Tuple.of(PURGE_ROWS))
                .map(rows -> rows.iterator().next().getBoolean(0));
    }

    /**
     * Adds tallies to the minutes, hours and days, with the caller's transaction. Call it once in a transaction. The
     * tallies may be of any days and in any order, and several may be of one series and minute.
     */
    public Future<Void> add(SqlClient transaction, Collection<Tally> tallies) {
        List<Tally> minutes = tallies.stream()
                .sorted(Comparator.comparingLong((Tally tally) -> tally.series).thenComparingLong(tally -> tally.lastTime))
                .toList();
        Long[] days = minutes.stream().map(tally -> tally.start(Step.DAY)).distinct().sorted().toArray(Long[]::new);
        return run(transaction, PREPARE, Tuple.tuple().addArrayOfLong(days))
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

    static String table(Step step) {
        return switch (step) {
            case MINUTE -> "minutes";
            case HOUR -> "hours";
            case DAY -> "days";
        };
    }
}
