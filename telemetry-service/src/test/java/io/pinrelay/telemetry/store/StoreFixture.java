package io.pinrelay.telemetry.store;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** The tables with no service around them, and a clock that is set by hand, years behind the database's. */
@ExtendWith(VertxExtension.class)
abstract class StoreFixture {
    static final long MINUTE = Step.MINUTE.millis();
    static final long HOUR = Step.HOUR.millis();
    static final long DAY = Step.DAY.millis();
    static final long MIDNIGHT = Instant.parse("2015-03-10T00:00:00Z").toEpochMilli();
    static final long PIN = 7L << 10 | 1;

    final TestPostgres postgres = newPostgres();
    volatile long now = MIDNIGHT;
    Retention retention = Retention.FOREVER;
    Database database;

    TestPostgres newPostgres() {
        return new TestPostgres("telemetry");
    }

    @BeforeEach
    void connect(Vertx vertx) {
        database = new Database(vertx, postgres.options(), 4, Duration.ofSeconds(20));
    }

    @AfterEach
    void disconnect() {
        done(database.close());
    }

    synchronized void advance(long millis) {
        now += millis;
    }

    Janitor janitor() {
        return new Janitor(database, retention, () -> Instant.ofEpochMilli(now));
    }

    History history(Unstored unstored) {
        return new History(database, unstored, () -> Instant.ofEpochMilli(now));
    }

    void add(Tally... tallies) {
        add(List.of(tallies));
    }

    void add(List<Tally> tallies) {
        done(database.transaction(transaction -> RollupStore.add(transaction, tallies)));
    }

    void retire(long first, long last) {
        done(database.transaction(
                transaction -> RollupStore.retire(transaction, List.of(new SeriesRange(first, last)))));
    }

    /** All that a janitor has to do now. */
    void tidy() {
        done(janitor().finish());
    }

    List<Rollup> all(long series, Step step) {
        return done(history(Unstored.NOTHING).range(series, step, 0, Long.MAX_VALUE, 100_000));
    }

    long rows(String table) {
        return postgres.number("SELECT count(*) FROM telemetry." + table);
    }

    long partitions(String table) {
        return postgres.number(
                "SELECT count(*) FROM pg_inherits WHERE inhparent = 'telemetry." + table + "'::regclass");
    }

    static Tally reading(long series, double value, long time) {
        return new Tally().reset(series, value, time);
    }

    static <T> T done(Future<T> future) {
        try {
            return future.await(60, SECONDS);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }
}
