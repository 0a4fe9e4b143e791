package io.pinrelay.history;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.store.Janitor;
import io.pinrelay.telemetry.store.RollupStore;
import io.vertx.sqlclient.Tuple;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A database, some sensors, and a clock that is moved by hand. */
final class Bench implements AutoCloseable, InstantSource {
    static final long MINUTE = Step.MINUTE.millis();

    final Foundation foundation;
    final Database database;
    final Retention retention;
    final int series;
    volatile long now = Instant.parse("2025-01-01T00:30:00Z").toEpochMilli();

    private final Janitor janitor;
    private final Random random = new Random(1);
    private final double[] levels;

    Bench(Path folder, int series) {
        Settings settings = Settings.of(Map.of("PINRELAY_DATA_DIR", folder.toString()));
        this.series = series;
        foundation = new Foundation(settings);
        database = foundation.database(2, Duration.ofSeconds(60));
        retention = settings.retention();
        janitor = new Janitor(database, retention, this);
        levels = random.doubles(series, 0, 1_000).toArray();
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    /** Five pins a device, and ten devices an account. */
    static long id(int sensor) {
        return ((((sensor / 50L) << 24) + sensor / 5 % 10) << 10) + sensor % 5;
    }

    /** Six readings from each sensor, which wanders and prints two decimals. */
    List<Tally> minute() {
        List<Tally> tallies = new ArrayList<>();
        for (int sensor = 0; sensor < series; sensor++) {
            Tally tally = new Tally().reset(id(sensor), read(sensor), now + random.nextInt(10_000));
            for (int i = 1; i < 6; i++) {
                tally.add(read(sensor), tally.lastTime + 10_000);
            }
            tallies.add(tally);
        }
        return tallies;
    }

    /** The same, and then the minute is over. */
    List<Tally> nextMinute() {
        List<Tally> tallies = minute();
        passMinute();
        return tallies;
    }

    synchronized void passMinute() {
        now += MINUTE;
    }

    void add(List<Tally> tallies) {
        database.transaction(transaction -> RollupStore.add(transaction, tallies))
                .await();
    }

    void tidy() {
        janitor.finish().await();
    }

    /** As the autovacuum would by then, if the clock were real. */
    void vacuum() {
        database.query("VACUUM telemetry.inbox, telemetry.hour_chunks, telemetry.day_chunks", Tuple.tuple())
                .await();
        database.query("ANALYZE telemetry.inbox", Tuple.tuple()).await();
    }

    /** With their partitions and indexes. */
    long bytesOf(String table) {
        String sql =
                "SELECT (pg_total_relation_size($1::text::regclass) + coalesce(sum(pg_total_relation_size(inhrelid)), 0))::bigint"
                        + " FROM pg_inherits WHERE inhparent = $1::text::regclass";
        return database.query(sql, Tuple.of("telemetry." + table))
                .await()
                .iterator()
                .next()
                .getLong(0);
    }

    @Override
    public void close() {
        foundation.close();
    }

    private double read(int sensor) {
        levels[sensor] += random.nextDouble() - 0.5;
        return Math.round(levels[sensor] * 100) / 100.0;
    }
}
