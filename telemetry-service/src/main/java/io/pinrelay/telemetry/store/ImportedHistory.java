package io.pinrelay.telemetry.store;

import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * The way in for history from another server. A point replaces the imported one of its interval, so storing it twice
 * changes nothing. One thread owns it, which it blocks: that thread reads on while Postgres stores the last batch.
 */
public final class ImportedHistory {
    private static final int BATCH_POINTS = 50_000;

    /** A chunk is a slice of the two long arrays. */
    private static final String STORE = """
            INSERT INTO telemetry.imported AS stored (series, step, start, times, means)
            SELECT series, step, start, ($6::bigint[])[low:high], ($7::float8[])[low:high]
            FROM unnest($1::bigint[], $2::int[], $3::bigint[], $4::int[], $5::int[]) AS chunk (series, step, start, low, high)
            WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> chunk.series)
            ON CONFLICT (series, step, start) DO UPDATE SET (times, means) = (
                SELECT array_agg(time ORDER BY time), array_agg(coalesce(given.mean, kept.mean) ORDER BY time)
                FROM unnest(excluded.times, excluded.means) AS given (time, mean)
                FULL JOIN unnest(stored.times, stored.means) AS kept (time, mean) USING (time))
            WHERE (stored.times, stored.means) <> (excluded.times, excluded.means)""";

    private record Chunk(long series, int step, long start, int low, int high) {}

    private final Database database;
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<Long> times = new ArrayList<>();
    private final List<Double> values = new ArrayList<>();
    private Future<?> storing = Future.succeededFuture();

    public ImportedHistory(Database database) {
        this.database = database;
    }

    /** To be called once for each series and step. */
    public void add(long series, Means means) {
        long length = Shelf.of(means.step()).importedMillis();
        int first = 0;
        while (first < means.size()) {
            long start = means.time(first) - means.time(first) % length;
            int end = means.endOf(first, start + length);
            chunks.add(new Chunk(
                    series, (int) means.step().millis(), start, times.size() + 1, times.size() + end - first));
            for (; first < end; first++) {
                times.add(means.time(first));
                values.add(means.value(first));
            }
            if (times.size() >= BATCH_POINTS) {
                send();
            }
        }
    }

    /** Returns when Postgres has all that was added. */
    public void finish() {
        send();
        storing.await();
        // Nodes may have planned their queries for an empty table.
        database.query("ANALYZE telemetry.imported (series, step, start)", Tuple.tuple())
                .await();
    }

    private void send() {
        Tuple batch = Tuple.of(
                        chunks.stream().map(Chunk::series).toArray(Long[]::new),
                        chunks.stream().map(Chunk::step).toArray(Integer[]::new),
                        chunks.stream().map(Chunk::start).toArray(Long[]::new),
                        chunks.stream().map(Chunk::low).toArray(Integer[]::new),
                        chunks.stream().map(Chunk::high).toArray(Integer[]::new))
                .addArrayOfLong(times.toArray(Long[]::new))
                .addArrayOfDouble(values.toArray(Double[]::new));
        chunks.clear();
        times.clear();
        values.clear();
        storing.await();
        storing = database.query(STORE, batch);
    }
}
