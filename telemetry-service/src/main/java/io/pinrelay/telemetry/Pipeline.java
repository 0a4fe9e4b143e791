package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.Executors.callable;

import io.pinrelay.core.history.Step;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.WorkerExecutor;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Decides when readings move: from the loops to the journal at each tick, and on to Postgres in a flush, when the
 * minute changes or a query needs them. The service's context owns a pipeline.
 */
final class Pipeline {
    private static final int TICKS_PER_RETRY = 4;

    private final Recorders recorders;
    private final Journal journal;
    private final WorkerExecutor disk;
    private final Courier courier;
    private final Origins origins;
    private final InstantSource clock;
    private final Trouble unwritable =
            new Trouble(LoggerFactory.getLogger(Pipeline.class), "The history spool cannot be written", "attempts");
    private Future<?> lastWrite = succeededFuture();
    private Future<Void> lastFlush = succeededFuture();
    private long flushedMinute;
    private long ticks;
    private boolean originsForgotten;
    private boolean hurriedSinceTick;
    private @Nullable Promise<Void> awaitedFlush;

    Pipeline(Recorders recorders, Journal journal, WorkerExecutor disk, Origins origins, InstantSource clock) {
        this.recorders = recorders;
        this.journal = journal;
        this.disk = disk;
        this.courier = new Courier(journal, disk, origins);
        this.origins = origins;
        this.clock = clock;
    }

    void tick() {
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

    /** Flushes the open minute too. */
    Future<Void> flushAll() {
        return flush(currentMinute(), tally -> true);
    }

    /** Closes the spool, once all that was collected is in it. */
    Future<?> close() {
        return lastWrite.transform(written -> disk.executeBlocking(callable(journal::close)));
    }

    /** The open minute stays behind, so that each minute's row is written once. */
    private Future<Void> flushFinishedMinutes() {
        long minute = currentMinute();
        return flush(minute, tally -> tally.start(Step.MINUTE) != minute);
    }

    private Future<Void> flush(long minute, Predicate<Tally> due) {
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
        written.transform(outcome -> courier.deliver())
                .compose(delivered -> written)
                .onComplete(flush);
        return flush.future();
    }

    /** One write follows the other, because collecting ends the life of the tallies that were collected before. */
    private Future<?> write(boolean evenIfEmpty, Consumer<List<Tally>> toJournal) {
        boolean needed = evenIfEmpty || lastWrite.failed();
        lastWrite = lastWrite
                .transform(previous -> recorders.collect())
                .compose(news -> needed || !news.isEmpty()
                        ? disk.executeBlocking(callable(() -> toJournal.accept(news)))
                        : succeededFuture())
                .onComplete(unwritable::observe);
        return lastWrite;
    }

    private long currentMinute() {
        return Step.MINUTE.startOf(clock.millis());
    }
}
