package io.pinrelay.telemetry;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.sqlclient.SqlClient;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rolls readings up into minutes, hours and days. They go from the event loops ({@link LoopRecorder}) to the node's
 * disk ({@link Journal}), and from there to Postgres ({@link RollupStore}), at the pace that {@link Pipeline} sets.
 */
public final class TelemetryService extends VerticleBase implements Telemetry {
    private static final long MAX_SPOOL_BYTES = 256L << 20;
    private static final long TICK_MILLIS = 500;

    /** How long a start, a stop or a query waits for a flush, which may have days of batches before it. */
    private static final long FLUSH_WAIT_SECONDS = 10;

    private final RollupStore store;
    private final Path spoolFile;
    private final InstantSource clock;
    private final long maxSpoolBytes;
    private final Recorders recorders = new Recorders();
    private @Nullable Pipeline pipeline;
    private long timer;

    public TelemetryService(Database database, Path spoolFile, InstantSource clock) {
        this(database, spoolFile, clock, MAX_SPOOL_BYTES);
    }

    TelemetryService(Database database, Path spoolFile, InstantSource clock, long maxSpoolBytes) {
        this.store = new RollupStore(database);
        this.spoolFile = spoolFile;
        this.clock = clock;
        this.maxSpoolBytes = maxSpoolBytes;
    }

    @Override
    public Future<?> start() {
        WorkerExecutor disk = vertx.createSharedWorkerExecutor("pinrelay-history-spool", 1);
        return disk.executeBlocking(() -> new Journal(spoolFile, maxSpoolBytes)).compose(journal -> {
            Pipeline started = new Pipeline(recorders, journal, disk, store, clock);
            pipeline = started;
            timer = vertx.setPeriodic(TICK_MILLIS, id -> started.tick());
            return tryFlushAll(started);
        });
    }

    @Override
    public Future<?> stop() {
        vertx.cancelTimer(timer);
        Pipeline stopping = running();
        pipeline = null;
        return tryFlushAll(stopping).compose(tried -> stopping.close());
    }

    @Override
    public Recorder recorder() {
        return recorders.add(requireNonNull(Vertx.currentContext(), "a recorder belongs to an event loop"));
    }

    @Override
    public Future<List<List<Rollup>>> latest(List<Long> series, Step step, int count, int skip) {
        long end = step.startOf(clock.millis());
        return Contexts.call(context, () -> running().catchUpTo(end))
                .timeout(FLUSH_WAIT_SECONDS, SECONDS)
                .compose(caughtUp -> store.latest(series, step, end, count, skip));
    }

    @Override
    public Future<Void> retire(SqlClient transaction, List<SeriesRange> ranges) {
        return store.retire(transaction, ranges);
    }

    /** What Postgres does not take stays in the spool. */
    private static Future<Void> tryFlushAll(Pipeline pipeline) {
        return pipeline.flushAll().timeout(FLUSH_WAIT_SECONDS, SECONDS).otherwiseEmpty();
    }

    private Pipeline running() {
        return requireNonNull(pipeline, "the telemetry service is not running");
    }
}
