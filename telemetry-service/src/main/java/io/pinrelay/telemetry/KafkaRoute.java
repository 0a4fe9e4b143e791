package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.telemetry.BatchQueue.Label;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes batches, and watches Postgres until the processors have added them. Kafka's acknowledgement frees no batch,
 * so nothing depends on what the topic keeps. When waiting would do harm, the node stores the batches itself.
 */
final class KafkaRoute implements Route {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaRoute.class);
    private static final int BATCHES_PER_LOOK = 200;
    private static final int CLOSE_SECONDS = 2;

    private record Look(List<Label> oldest, boolean halfFull) {}

    private final Journal journal;
    private final Disk disk;
    private final Origins origins;
    private final Courier courier;
    private final Dispatcher dispatcher;
    private final Detour detour;
    private final OutageLog unseen =
            new OutageLog(LOG, "History waits in the spool until Postgres answers", "attempts");
    private final OutageLog bypassed =
            new OutageLog(LOG, "History does not arrive through Kafka, so the node stores it by itself", "times");
    private @Nullable Promise<Void> delivery;
    private boolean calledSinceLastLook;
    private Future<?> look = succeededFuture();
    private Future<?> awaitedByQuery = succeededFuture();
    private long deliveringSince;
    private long oldestKey;
    private long oldestSince;
    private Duration resendAfter = Duration.ZERO;

    KafkaRoute(Journal journal, Disk disk, Origins origins, Courier courier, Detour detour) {
        this.journal = journal;
        this.disk = disk;
        this.origins = origins;
        this.courier = courier;
        this.dispatcher = new Dispatcher(journal, disk, origins, detour.outlet());
        this.detour = detour;
    }

    @Override
    public Future<Void> deliver() {
        calledSinceLastLook = true;
        if (delivery == null) {
            delivery = Promise.promise();
            deliveringSince = System.nanoTime();
        }
        Future<Void> delivered = delivery.future();
        dispatcher.publish();
        lookAgain();
        return delivered;
    }

    @Override
    public void hurry(Future<?> flush) {
        awaitedByQuery = flush;
    }

    @Override
    public void tick() {
        dispatcher.tick();
        lookAgain();
    }

    /** What Kafka does not take in time is published after the next start. */
    @Override
    public Future<?> close() {
        return dispatcher.publish().timeout(CLOSE_SECONDS, SECONDS).onComplete(tried -> dispatcher.close());
    }

    private void lookAgain() {
        if (delivery != null && look.isComplete()) {
            calledSinceLastLook = false;
            BatchQueue queue = journal.queue();
            Future<Boolean> stored = disk.call(() -> new Look(queue.unstored(BATCHES_PER_LOOK), queue.isHalfFull()))
                    .compose(this::advance);
            look = stored;
            stored.onComplete(this::looked);
        }
    }

    private void looked(AsyncResult<Boolean> allStored) {
        if (allStored.failed()) {
            // The processors are likely to lack Postgres too, so this time is not held against them.
            oldestKey = 0;
        } else if (!allStored.result()) {
            return;
        } else if (calledSinceLastLook) {
            lookAgain();
            return;
        }
        Promise<Void> ended = delivery;
        delivery = null;
        if (ended != null) {
            ended.handle(allStored.mapEmpty());
        }
    }

    /** Tells whether all batches are stored. */
    private Future<Boolean> advance(Look seen) {
        if (seen.oldest().isEmpty()) {
            return succeededFuture(true);
        }
        Label oldest = seen.oldest().get(0);
        if (oldest.key() != oldestKey) {
            oldestKey = oldest.key();
            oldestSince = System.nanoTime();
            resendAfter = detour.resendAfter();
        }
        if (!awaitedByQuery.isComplete() && hasPassed(detour.forQueries(), deliveringSince)) {
            return courier.deliver().map(true);
        }
        if (seen.halfFull() || hasPassed(detour.bypassAfter(), oldestSince)) {
            bypassed.add(1);
            return courier.deliver().map(true);
        }
        List<Label> ofOneOrigin = seen.oldest().stream()
                .takeWhile(label -> label.origin().equals(oldest.origin()))
                .toList();
        return origins.settle(journal.origins().spool(), ofOneOrigin)
                .onComplete(unseen::observe)
                .compose(settled -> {
                    if (!settled.isEmpty()) {
                        bypassed.end();
                        return release(settled.getLast().key());
                    }
                    if (hasPassed(resendAfter, oldestSince)) {
                        resendAfter = resendAfter.multipliedBy(2);
                        dispatcher.overdue(oldest.key());
                    }
                    return succeededFuture(false);
                });
    }

    private Future<Boolean> release(long upToKey) {
        return disk.call(() -> {
            journal.queue().storedUpTo(upToKey);
            return journal.queue().unstored(1).isEmpty();
        });
    }

    private static boolean hasPassed(Duration time, long sinceNanos) {
        return System.nanoTime() - sinceNanos >= time.toNanos();
    }
}
