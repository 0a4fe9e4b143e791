package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.metrics.Flushes;
import io.pinrelay.core.metrics.Measured;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Decides when readings move: from the loops to the journal at each tick, and on to Postgres in a flush, when the
 * minute changes or a query needs them. The service's context owns a pipeline.
 */
final class Pipeline implements Measured {
    private static final int TICKS_PER_RETRY = 4;

    record Unsealed(List<Tally> tallies, long newestBatchKey) {}

    private final Recorders recorders;
    private final Journal journal;
    private final Disk disk;
    private final Courier courier;
    private final Route route;
    private final Origins origins;
    private final InstantSource clock;
    private final OutageLog unwritable =
            new OutageLog(LoggerFactory.getLogger(Pipeline.class), "The history spool cannot be written", "attempts");
    private final Flushes flushes = new Flushes("history");
    private Future<?> lastWrite = succeededFuture();
    private Future<?> lastTurn = succeededFuture();
    private Future<Void> lastFlush = succeededFuture();
    private long flushedMinute;
    private long ticks;
    private boolean originsForgotten;
    private boolean hurriedSinceTick;
    private @Nullable Promise<Void> awaitedFlush;

    Pipeline(
            Recorders recorders,
            Journal journal,
            Disk disk,
            Origins origins,
            @Nullable Detour detour,
            InstantSource clock) {
        this.recorders = recorders;
        this.journal = journal;
        this.disk = disk;
        this.courier = new Courier(journal, disk, origins);
        this.route = detour == null ? courier : new KafkaRoute(journal, disk, origins, courier, detour);
        this.origins = origins;
        this.clock = clock;
    }

    void tick() {
        route.tick();
        if (!lastWrite.isComplete()) {
            return;
        }
        hurriedSinceTick = false;
        // Any other minute counts, so a clock that steps back or jumps never puts off a flush.
        boolean newMinute = currentMinute() != flushedMinute;
        boolean retry = ++ticks % TICKS_PER_RETRY == 0 && lastFlush.failed();
        if (newMinute || retry || awaitedFlush != null) {
            flushFinishedMinutes();
        } else {
            write(false, journal::write);
        }
    }

    /**
     * Succeeds when the readings from before this time are in Postgres. That takes no flush unless one of them is
     * missing, and queries hurry one flush between two ticks at most: the others share the next tick's.
     */
    Future<Void> catchUpTo(long time) {
        Future<Void> flush = flushCovering(time);
        route.hurry(flush);
        return flush;
    }

    /** Copies of a series' readings that are in no batch, and the key of the newest batch at that moment. */
    Future<Unsealed> unsealedOf(long series) {
        Future<Unsealed> found = lastTurn.transform(previous -> recorders.peek(series))
                .compose(inLoops -> disk.call(() -> new Unsealed(
                        Stream.concat(journal.unsealedOf(series).stream(), inLoops.stream())
                                .toList(),
                        journal.queue().newestKey())));
        lastTurn = found;
        return found;
    }

    /** Flushes the open minute too, and straight to Postgres: a start or a stop cannot wait for a processor. */
    Future<Void> flushAll() {
        return flush(currentMinute(), tally -> true, courier);
    }

    /** Closes the spool, once all that was collected is in it. */
    Future<?> close() {
        return lastWrite.transform(written -> route.close()).transform(closed -> disk.run(journal::close));
    }

    /** Any thread may call it. */
    @Override
    public void bindTo(MeterRegistry registry) {
        flushes.bindTo(registry);
        journal.bindTo(registry);
    }

    private Future<Void> flushCovering(long time) {
        if (!recorders.hasUnflushedBefore(time) && !lastFlush.failed()) {
            return lastFlush;
        }
        if (!hurriedSinceTick) {
            hurriedSinceTick = true;
            return flushFinishedMinutes();
        }
        if (awaitedFlush == null) {
            awaitedFlush = Promise.promise();
        }
        return awaitedFlush.future();
    }

    /** The open minute stays behind, so that each minute's row is written once. */
    private Future<Void> flushFinishedMinutes() {
        long minute = currentMinute();
        return flush(minute, tally -> tally.start(Step.MINUTE) != minute, route);
    }

    private Future<Void> flush(long minute, Predicate<Tally> due, Route via) {
        if (minute != flushedMinute) {
            flushedMinute = minute;
            if (!originsForgotten) {
                origins.forgetAllBut(journal.origins()).onSuccess(forgotten -> originsForgotten = true);
            }
        }
        recorders.beginFlushUpTo(minute);
        Promise<Void> flush = awaitedFlush == null ? Promise.promise() : awaitedFlush;
        awaitedFlush = null;
        lastFlush = flush.future();
        // Delivering frees space on the disk, so a failed write does not call it off.
        Future<Void> written = write(true, news -> journal.seal(news, due)).mapEmpty();
        written.transform(outcome -> flushes.time(via::deliver))
                .compose(delivered -> written)
                .onComplete(flush);
        return flush.future();
    }

    /** Writes take turns, because collecting ends the life of the tallies that were collected before. */
    private Future<?> write(boolean evenIfEmpty, Consumer<List<Tally>> toJournal) {
        boolean needed = evenIfEmpty || lastWrite.failed();
        lastWrite = lastTurn.transform(previous -> recorders.collect())
                .compose(news -> needed || !news.isEmpty() ? disk.run(() -> toJournal.accept(news)) : succeededFuture())
                .onComplete(unwritable::observe);
        lastTurn = lastWrite;
        return lastWrite;
    }

    private long currentMinute() {
        return Step.MINUTE.startOf(clock.millis());
    }
}
