package io.pinrelay.session.store;

import io.vertx.core.Future;
import java.util.function.Supplier;

/** Work that runs once at a time. All who ask for it during one run share the next. One context owns it. */
final class SharedRun {
    private final Supplier<Future<?>> work;
    private Future<?> last = Future.succeededFuture();
    private boolean queued;

    SharedRun(Supplier<Future<?>> work) {
        this.work = work;
    }

    /** Completes with a run that starts after this call. */
    Future<?> run() {
        if (!queued) {
            queued = true;
            last = last.transform(previous -> {
                queued = false;
                return work.get().mapEmpty();
            });
        }
        return last;
    }
}
