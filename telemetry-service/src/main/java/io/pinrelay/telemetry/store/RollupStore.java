package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.TallyTable;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.List;

/** The way into the telemetry tables. Any thread may use it. */
public final class RollupStore {
    /** It touches no existing row and no partition, so it waits for no other flush and for no {@link Janitor}. */
    private static final String ADD = """
            INSERT INTO telemetry.inbox (series, last_time, count, sum, min, max, last, arrival)
            SELECT unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::float8[]),
                   unnest($5::float8[]), unnest($6::float8[]), unnest($7::float8[]),
                   (SELECT nextval('telemetry.arrivals'))""";

    private static final String RETIRE =
            "INSERT INTO telemetry.retired (first_series, last_series) SELECT * FROM unnest($1::bigint[], $2::bigint[])";

    private RollupStore() {}

    /**
     * Adds tallies to the minutes, hours and days, with the caller's transaction. They may be of any times and in any
     * order, and several may be of one series and minute.
     */
    public static Future<Void> add(SqlClient transaction, Collection<Tally> minutes) {
        Collection<Tally> rows = new TallyTable(Step.MINUTE).addAll(minutes).tallies();
        Tuple columns = Tuple.tuple()
                .addArrayOfLong(rows.stream().map(row -> row.series).toArray(Long[]::new))
                .addArrayOfLong(rows.stream().map(row -> row.lastTime).toArray(Long[]::new))
                .addArrayOfLong(rows.stream().map(row -> row.count).toArray(Long[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.sum).toArray(Double[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.min).toArray(Double[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.max).toArray(Double[]::new))
                .addArrayOfDouble(rows.stream().map(row -> row.last).toArray(Double[]::new));
        return transaction.preparedQuery(ADD).execute(columns).mapEmpty();
    }

    public static Future<Void> retire(SqlClient transaction, List<SeriesRange> ranges) {
        return transaction.preparedQuery(RETIRE).execute(ends(ranges)).mapEmpty();
    }

    /** Two arguments: the first ids and the last ones. */
    static Tuple ends(List<SeriesRange> ranges) {
        return Tuple.tuple()
                .addArrayOfLong(ranges.stream().map(SeriesRange::first).toArray(Long[]::new))
                .addArrayOfLong(ranges.stream().map(SeriesRange::last).toArray(Long[]::new));
    }
}
