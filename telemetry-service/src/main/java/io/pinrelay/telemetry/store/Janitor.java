package io.pinrelay.telemetry.store;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.Trouble;
import io.vertx.core.Future;
import java.time.InstantSource;
import org.slf4j.LoggerFactory;

/** Deletes what is no longer needed from Postgres, a small step at a time. One context owns a janitor. */
public final class Janitor {
    private final RollupStore store;
    private final InstantSource clock;
    private final Trouble refused =
            new Trouble(LoggerFactory.getLogger(Janitor.class), "Deleted history cannot be purged", "attempts");
    private Future<?> step = succeededFuture();
    private long restingInMinute = -1;

    Janitor(RollupStore store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    /** To be called about twice a second. It looks for work once a minute, and goes on while there is some. */
    public void tick() {
        long minute = Step.MINUTE.startOf(clock.millis());
        if (minute != restingInMinute && step.isComplete()) {
            restingInMinute = minute;
            step = store.purge()
                    .onSuccess(more -> restingInMinute = more ? -1 : restingInMinute)
                    .onComplete(refused::observe);
        }
    }
}
