package io.pinrelay.session.store;

import com.google.protobuf.InvalidProtocolBufferException;
import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.metrics.Flushes;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.placement.Deputies;
import io.pinrelay.core.placement.Fence;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.core.storage.Spool;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/**
 * Makes pin states last. Each goes to the spool at once and to Postgres with the next flush; a control pin goes to both
 * at once, and other cells may have a {@link Pace} of their own. Writing a cell twice does no harm, so the spool is
 * simply replayed after a crash. One context owns it.
 */
public final class Journal implements Measured {
    /** Of each round's eager cells. Commands share their way to Postgres, and must not wait for a whole fleet's logins. */
    private static final int MOST_EAGER = 100;

    private final Database database;
    private final Placement placement;
    private final Deputies deputies;
    private final WorkerExecutor disk;
    private final Spool spool;
    private final Outlet toSpool = new Outlet(this::append);
    private final Outlet toPostgresNow = new Outlet(this::writeCommands);
    private final Outlet toPostgresLater = new Outlet(this::write);
    private final Trouble diskTrouble = new Trouble(Journal.class, "Cannot write pin values to the spool");
    private final Trouble postgresTrouble = new Trouble(Journal.class, "Cannot write pin values to Postgres");
    private final SharedRun flushing = new SharedRun(
            () -> toPostgresLater.drain().onFailure(postgresTrouble::report).eventually(this::compact));
    private final Flushes flushes = new Flushes("pins");
    private Consumer<Tenure> onEnded = tenure -> {};
    private boolean spoolIsEmpty;

    private Journal(Database database, Placement placement, Deputies deputies, WorkerExecutor disk, Spool spool) {
        this.database = database;
        this.placement = placement;
        this.deputies = deputies;
        this.disk = disk;
        this.spool = spool;
    }

    /** Succeeds once Postgres has all that an earlier run left, so that accounts load with their newest values. */
    public static Future<Journal> open(
            Vertx vertx, Database database, Placement placement, Deputies deputies, Path file) {
        WorkerExecutor disk = vertx.createSharedWorkerExecutor("pinrelay-journal-" + UUID.randomUUID(), 1);
        return disk.executeBlocking(() -> new Journal(database, placement, deputies, disk, new Spool(file)))
                .compose(journal -> journal.onDisk(journal::replay)
                        .compose(replayed -> journal.flush())
                        .map(journal)
                        .recover(cause -> journal.close().transform(closed -> Future.failedFuture(cause))));
    }

    /** The handler hears of each tenure whose commands were turned away by the fence. */
    public void onTenureEnded(Consumer<Tenure> handler) {
        onEnded = handler;
    }

    /** Completes when the cells are on the disk. */
    public Future<?> record(List<Cell> cells) {
        int eagerLeft = placement.isClustered() ? MOST_EAGER : 0;
        for (Cell cell : cells) {
            byte[] bytes = cell.toByteArray();
            toPostgresLater.add(cell, bytes);
            if (cell.getPace() != Pace.LAZY) {
                toSpool.add(cell, bytes);
            }
            if (cell.getControl() || (cell.getPace() == Pace.EAGER && eagerLeft-- > 0)) {
                toPostgresNow.add(cell, bytes);
            }
        }
        toPostgresNow.drain().onFailure(postgresTrouble::report);
        return toSpool.drain().onFailure(diskTrouble::report);
    }

    /** Writes all that was recorded to Postgres. Whether or not that works, the spool shrinks to what still waits. */
    public Future<?> flush() {
        return flushing.run();
    }

    /** Writes another node's commands. That node keeps them until this has succeeded. */
    public Future<Void> storeFor(Fence fence, byte[] cells) {
        try {
            return new CellWriter(database, flushes, fence, _ -> {})
                    .write(Cells.parseFrom(cells).getCellsList());
        } catch (InvalidProtocolBufferException e) {
            return Future.failedFuture(e);
        }
    }

    /** Any thread may call it. */
    @Override
    public void bindTo(MeterRegistry registry) {
        flushes.bindTo(registry);
        spool.bindTo(registry, "pins");
    }

    public Future<?> close() {
        return onDisk(() -> {
                    spool.close();
                    return spool;
                })
                .eventually(disk::close);
    }

    private Outlet replay() throws Exception {
        for (long key : spool.keys()) {
            Cells.parseFrom(spool.read(key)).getCellsList().forEach(toPostgresLater::add);
        }
        return toPostgresLater;
    }

    private Future<?> append(CellBuffer cells) {
        spoolIsEmpty = false;
        return onDisk(() -> spool.append(cells.toMessage()));
    }

    private Future<?> compact() {
        if (spoolIsEmpty && toPostgresLater.waiting().isEmpty()) {
            return Future.succeededFuture();
        }
        spoolIsEmpty = toPostgresLater.waiting().isEmpty();
        byte[] waiting = toPostgresLater.waiting().toMessage();
        return onDisk(() -> spool.replace(spool.keys(), waiting)).onFailure(diskTrouble::report);
    }

    private <T> Future<T> onDisk(Callable<T> work) {
        return disk.executeBlocking(work, false);
    }

    private Future<?> write(List<Cell> cells) {
        return new CellWriter(database, flushes, placement, onEnded).write(cells);
    }

    private Future<?> writeCommands(CellBuffer cells) {
        return deputies.areNeeded() ? deputies.store(cells.toMessage()) : write(cells);
    }
}
