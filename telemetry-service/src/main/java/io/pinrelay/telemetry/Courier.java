package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.WorkerExecutor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Takes sealed batches to Postgres, oldest first and one at a time. A batch leaves the spool only when its commit is
 * known. The journal's thread never waits for Postgres. The service's context owns a courier.
 */
final class Courier {
    private final Journal journal;
    private final WorkerExecutor disk;
    private final Origins origins;
    private final Trouble refused = new Trouble(
            LoggerFactory.getLogger(Courier.class), "History cannot be stored, and waits in the spool", "attempts");
    private @Nullable Promise<Void> trip;
    private boolean calledSinceLastLook;

    Courier(Journal journal, WorkerExecutor disk, Origins origins) {
        this.journal = journal;
        this.disk = disk;
        this.origins = origins;
    }

    /** Succeeds when all that was sealed before the call is in Postgres, and fails at the first refusal. */
    Future<Void> deliver() {
        calledSinceLastLook = true;
        Promise<Void> current = trip;
        if (current == null) {
            current = Promise.promise();
            trip = current;
            current.future().onComplete(refused::observe);
            carryNext(current);
        }
        return current.future();
    }

    private void carryNext(Promise<Void> current) {
        calledSinceLastLook = false;
        disk.executeBlocking(journal::oldest)
                .compose(oldest -> oldest.map(this::carry).orElse(succeededFuture(false)))
                .onComplete(carried -> {
                    if (carried.succeeded() && (carried.result() || calledSinceLastLook)) {
                        carryNext(current);
                    } else {
                        trip = null;
                        current.handle(carried.mapEmpty());
                    }
                });
    }

    private Future<Boolean> carry(Journal.Waiting waiting) {
        return origins.apply(waiting.batch(), journal.origins().spool())
                .compose(applied -> disk.executeBlocking(Executors.callable(() -> journal.remove(waiting), true)));
    }
}
