package io.pinrelay.telemetry;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Context;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A database, a clock that is set by hand, and services to run on them. */
@ExtendWith(VertxExtension.class)
abstract class ServiceFixture {
    static final long MINUTE = Step.MINUTE.millis();
    static final long HOUR = Step.HOUR.millis();
    static final long DAY = Step.DAY.millis();
    static final long MIDNIGHT = Instant.parse("2026-03-10T00:00:00Z").toEpochMilli();
    static final long PIN = 7L << 10 | 1;
    static final long OTHER_PIN = 8L << 10 | 1;

    final TestPostgres postgres = new TestPostgres("telemetry");
    volatile long now = MIDNIGHT;
    Vertx vertx;
    Database database;
    Path folder;
    Path spool;

    @BeforeEach
    void connect(Vertx vertx, @TempDir Path folder) {
        this.vertx = vertx;
        this.folder = folder;
        spool = folder.resolve("spool");
        database = new Database(vertx, postgres.options(), 4, Duration.ofSeconds(20));
    }

    @AfterEach
    void stopAll() {
        vertx.deploymentIDs().forEach(id -> done(vertx.undeploy(id)));
        done(database.close());
    }

    Node start() {
        return start(spool);
    }

    Node start(Path spoolFile) {
        return new Node(new TelemetryService(database, Retention.FOREVER, spoolFile, this::instant));
    }

    /** Stores a batch the direct way. */
    void apply(UUID spoolId, Batch batch) {
        UUID origin = UUID.fromString(batch.getOrigin());
        done(new Origins(database).apply(spoolId, origin, batch.getSequence(), RowsCodec.decode(batch.getRows())));
    }

    synchronized void advance(long millis) {
        now += millis;
    }

    /** Each device is in an account of its own. */
    static long accountOf(long series) {
        return series >> 10;
    }

    Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    long readingsIn(String table) {
        return postgres.number("SELECT coalesce(sum(count), 0) FROM telemetry." + table);
    }

    static <T> T done(Future<T> future) {
        try {
            return future.await(30, SECONDS);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A running service, and a verticle on another event loop that feeds it. */
    final class Node {
        final TelemetryService service;
        private final String serviceId;
        private final String feederId;
        private final Map<Long, Recorder.Series> series = new HashMap<>();
        Context loop;
        private Recorder recorder;

        Node(TelemetryService service) {
            this.service = service;
            serviceId = done(vertx.deployVerticle(service));
            Deployable feeder = context -> {
                loop = context;
                recorder = service.recorder();
                return Future.succeededFuture();
            };
            feederId = done(vertx.deployVerticle(feeder));
        }

        void record(long id, double... values) {
            recordAt(now, id, values);
        }

        void recordAt(long time, long id, double... values) {
            onLoop(() -> {
                for (double value : values) {
                    series(id).record(value, time);
                }
            });
        }

        Recorder.Series series(long id) {
            return series.computeIfAbsent(id, series -> recorder.open(accountOf(series), series));
        }

        void onLoop(Runnable work) {
            done(Hop.to(loop, () -> {
                work.run();
                return Future.succeededFuture();
            }));
        }

        List<Rollup> latest(long id, Step step) {
            return done(service.latest(List.of(id), step, 10_000, 0)).get(0);
        }

        void retire(long first, long last) {
            done(database.transaction(
                    transaction -> service.retire(transaction, List.of(new SeriesRange(first, last)))));
        }

        void stop() {
            done(vertx.undeploy(feederId));
            done(vertx.undeploy(serviceId));
        }
    }
}
