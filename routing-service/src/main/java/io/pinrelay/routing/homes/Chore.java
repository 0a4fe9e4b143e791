package io.pinrelay.routing.homes;

import io.pinrelay.core.Trouble;
import io.vertx.core.Future;
import java.util.function.Supplier;

/** Work that the rules ask for again and again. It runs once at a time, and a failure is only logged. */
final class Chore {
    private final Trouble trouble;
    private Future<?> last = Future.succeededFuture();

    Chore(String failure) {
        trouble = new Trouble(Chore.class, failure);
    }

    void run(Supplier<Future<?>> work) {
        if (last.isComplete()) {
            last = work.get().onFailure(trouble::report);
        }
    }
}
