package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import org.slf4j.LoggerFactory;

/** Deletes what is no longer needed from Postgres, a small step at a time. The service's context owns a janitor. */
final class Janitor {
    private final RollupStore store;
    private final Journal.Origins origins;
    private final Trouble refused =
            new Trouble(LoggerFactory.getLogger(Janitor.class), "Deleted history cannot be purged", "attempts");
    private Future<?> step = succeededFuture();
    private boolean originsForgotten;
    private boolean awake = true;

    Janitor(RollupStore store, Journal.Origins origins) {
        this.store = store;
        this.origins = origins;
    }

    /** Has the next ticks look for work, and do it. */
    void wake() {
        awake = true;
    }

    void tick() {
        if (awake && step.isComplete()) {
            awake = false;
            step = forgetOrigins()
                    .compose(forgotten -> store.purge())
                    .onSuccess(more -> awake |= more)
                    .onComplete(refused::observe);
        }
    }

    private Future<Void> forgetOrigins() {
        return originsForgotten
                ? succeededFuture()
                : store.forgetAllBut(origins).onSuccess(forgotten -> originsForgotten = true);
    }
}
