package io.pinrelay.telemetry;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works off a queue, one step at a time, however often it is asked to. One context owns it. */
final class Rounds {
    private final Supplier<Future<Boolean>> step;
    private final OutageLog outage;
    private @Nullable Promise<Void> round;
    private boolean calledSinceLastStep;

    /** @param step tells whether it found work */
    Rounds(Supplier<Future<Boolean>> step, OutageLog outage) {
        this.step = step;
        this.outage = outage;
    }

    /** Succeeds when a step that began after the call has found no work, or fails as the first failing step does. */
    Future<Void> finish() {
        calledSinceLastStep = true;
        Promise<Void> current = round;
        if (current == null) {
            current = Promise.promise();
            round = current;
            current.future().onComplete(outage::observe);
            next(current);
        }
        return current.future();
    }

    private void next(Promise<Void> current) {
        calledSinceLastStep = false;
        step.get().onComplete(worked -> {
            if (worked.succeeded() && (worked.result() || calledSinceLastStep)) {
                next(current);
            } else {
                round = null;
                current.handle(worked.mapEmpty());
            }
        });
    }
}
