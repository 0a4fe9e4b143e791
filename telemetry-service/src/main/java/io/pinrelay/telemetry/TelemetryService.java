package io.pinrelay.telemetry;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Pin;
import io.pinrelay.telemetry.store.History;
import io.pinrelay.telemetry.store.Janitor;
import io.pinrelay.telemetry.store.RollupStore;
import io.pinrelay.telemetry.store.Unstored;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.SqlClient;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rolls readings up into minutes, hours and days. They go from the event loops ({@link LoopRecorder}) to the node's
 * disk ({@link Journal}), and from there to Postgres ({@link RollupStore}), at the pace that {@link Pipeline} sets:
 * straight ({@link Courier}) or through Kafka ({@link KafkaRoute}). {@link Origins} lets each in once.
 */
public final class TelemetryService extends VerticleBase implements Telemetry, Measured {
    private static final long MAX_SPOOL_BYTES = 256L << 20;
    private static final long TICK_MILLIS = 500;
    private static final String NOT_RUNNING = "the telemetry service is not running";

    /** How long a start or a query waits for a flush, which may have days of batches before it. */
    private static final long FLUSH_WAIT_SECONDS = 10;

    /** A node gives the stop 6 s, which must also cover 2 s for Kafka and the closing of the spool. */
    private static final long STOP_WAIT_SECONDS = 3;

    private final Janitor janitor;
    private final Origins origins;
    private final History history;
    private final Path spoolFile;
    private final InstantSource clock;
    private final long maxSpoolBytes;
    private final @Nullable Detour detour;
    private final Recorders recorders;
    private volatile @Nullable Pipeline pipeline;
    private volatile @Nullable Lookout lookout;
    private long timer;

    public TelemetryService(Database database, Retention retention, Path spoolFile, InstantSource clock) {
        this(database, retention, spoolFile, clock, null);
    }

    /** With a detour, batches go to Postgres through Kafka. */
    public TelemetryService(
            Database database, Retention retention, Path spoolFile, InstantSource clock, @Nullable Detour detour) {
        this(database, retention, spoolFile, clock, detour, MAX_SPOOL_BYTES);
    }

    TelemetryService(
            Database database,
            Retention retention,
            Path spoolFile,
            InstantSource clock,
            @Nullable Detour detour,
            long maxSpoolBytes) {
        this.janitor = new Janitor(database, retention, clock);
        this.origins = new Origins(database);
        this.history = new History(database, new Backlog(), clock);
        this.spoolFile = spoolFile;
        this.clock = clock;
        this.detour = detour;
        this.maxSpoolBytes = maxSpoolBytes;
        this.recorders = new Recorders(clock);
    }

    @Override
    public Future<?> start() {
        Disk disk = new Disk(vertx);
        return disk.call(() -> new Journal(spoolFile, maxSpoolBytes, detour != null))
                .compose(journal -> {
                    Pipeline started = new Pipeline(recorders, journal, disk, origins, detour, clock);
                    pipeline = started;
                    lookout = new Lookout(context, started, journal, disk);
                    timer = vertx.setPeriodic(TICK_MILLIS, id -> {
                        janitor.tick();
                        started.tick();
                    });
                    return tryFlushAll(started, FLUSH_WAIT_SECONDS);
                });
    }

    @Override
    public Future<?> stop() {
        vertx.cancelTimer(timer);
        Pipeline stopping = running();
        pipeline = null;
        lookout = null;
        return tryFlushAll(stopping, STOP_WAIT_SECONDS).compose(tried -> stopping.close());
    }

    @Override
    public Recorder recorder() {
        return recorders.add(requireNonNull(Vertx.currentContext(), "a recorder belongs to an event loop"));
    }

    @Override
    public Future<List<List<Rollup>>> latest(List<Long> series, Step step, int count, int skip) {
        return history.latest(series, step, count, skip);
    }

    @Override
    public Future<List<Rollup>> range(long series, Step step, long from, long to, int limit) {
        return history.range(series, step, from, to, limit);
    }

    @Override
    public Future<List<Pin>> pinsWithHistory(SeriesIds device, Step step) {
        return history.pinsWithHistory(device, step);
    }

    @Override
    public Future<Void> retire(SqlClient transaction, List<SeriesRange> ranges) {
        return RollupStore.retire(transaction, ranges);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        running().bindTo(registry);
    }

    /** What Postgres does not take stays in the spool. */
    private static Future<Void> tryFlushAll(Pipeline pipeline, long seconds) {
        return pipeline.flushAll().timeout(seconds, SECONDS).otherwiseEmpty();
    }

    private Pipeline running() {
        return requireNonNull(pipeline, NOT_RUNNING);
    }

    private final class Backlog implements Unstored {
        @Override
        public Future<Void> catchUpTo(long time) {
            return Hop.to(context, () -> running().catchUpTo(time)).timeout(FLUSH_WAIT_SECONDS, SECONDS);
        }

        @Override
        public Future<List<Tally>> missingFrom(SqlClient snapshot, long series) {
            return requireNonNull(lookout, NOT_RUNNING).missingFrom(snapshot, series);
        }
    }
}
