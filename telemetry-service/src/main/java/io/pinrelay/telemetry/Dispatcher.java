package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.telemetry.BatchQueue.Waiting;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/** Publishes sealed batches, oldest first and one at a time, and again if they seem lost. The service's context owns it. */
final class Dispatcher {
    private static final int TICKS_PER_RETRY = 4;

    private final Journal journal;
    private final Disk disk;
    private final Origins origins;
    private final Detour.Outlet outlet;
    private final Set<UUID> entered = new HashSet<>();
    private final Rounds rounds = new Rounds(
            this::publishNext,
            new OutageLog(
                    LoggerFactory.getLogger(Dispatcher.class),
                    "History cannot be published to Kafka for now",
                    "attempts"));
    private Future<Void> lastRound = Future.failedFuture("an earlier run may have left batches");
    private long ticks;
    private boolean closed;

    // All of these are keys in the spool.
    private long publishedUpTo;
    private long suspectUpTo;
    private long resendUpTo;
    private long resentUpTo;

    Dispatcher(Journal journal, Disk disk, Origins origins, Detour.Outlet outlet) {
        this.journal = journal;
        this.disk = disk;
        this.origins = origins;
        this.outlet = outlet;
    }

    /** Succeeds when all that was sealed before the call is published. */
    Future<Void> publish() {
        lastRound = rounds.finish();
        return lastRound;
    }

    void tick() {
        if (ticks++ % TICKS_PER_RETRY == 0 && lastRound.failed()) {
            publish();
        }
    }

    private boolean hasPublished(long key) {
        return key <= publishedUpTo;
    }

    /**
     * Says that the oldest unstored batch is overdue. Either it is lost or the processors are away, and to find out it
     * alone goes again. If it then arrives and one that was published with it stays overdue, all of those go again.
     */
    void overdue(long oldest) {
        if (!hasPublished(oldest)) {
            return;
        }
        resentUpTo = oldest - 1;
        if (oldest > resendUpTo && oldest <= suspectUpTo) {
            resendUpTo = suspectUpTo;
        } else {
            resendUpTo = oldest;
            suspectUpTo = publishedUpTo;
        }
        publish();
    }

    void close() {
        closed = true;
    }

    private Future<Boolean> publishNext() {
        if (closed) {
            return succeededFuture(false);
        }
        long resent = resentUpTo;
        long resend = resendUpTo;
        return disk.call(() -> journal.queue().between(resent, resend).or(journal.queue()::nextToPublish))
                .compose(next -> next.map(this::send).orElse(succeededFuture(false)));
    }

    private Future<Boolean> send(Waiting waiting) {
        long key = waiting.key();
        return enter(UUID.fromString(waiting.batch().getOrigin()))
                .compose(known -> outlet.publish(waiting.batch()))
                .compose(published -> {
                    if (hasPublished(key)) {
                        resentUpTo = Math.max(resentUpTo, key);
                        return succeededFuture();
                    }
                    publishedUpTo = key;
                    return closed
                            ? succeededFuture()
                            : disk.run(() -> journal.queue().publishedUpTo(key));
                })
                .map(true);
    }

    /** Once for each run, so publishing goes on while Postgres is away. */
    private Future<Void> enter(UUID origin) {
        return entered.contains(origin)
                ? succeededFuture()
                : origins.enter(journal.origins().spool(), origin).onSuccess(done -> entered.add(origin));
    }
}
