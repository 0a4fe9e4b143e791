package io.pinrelay.job.sidekiq;

import io.pinrelay.core.Trouble;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.function.Supplier;

/** Repeats a step: at once while it says that there is more to do, otherwise after a pause. The bridge's context owns it. */
final class Loop {
    private static final long PAUSE_MILLIS = 100;
    private static final long RETRY_MILLIS = 1000;

    private final Vertx vertx;
    private final Trouble trouble;
    private final Supplier<Future<Boolean>> step;
    private Future<Boolean> running = Future.succeededFuture();
    private boolean failing;
    private boolean stopped;

    /** @param failure what the log says if a step fails */
    Loop(Vertx vertx, String failure, Supplier<Future<Boolean>> step) {
        this.vertx = vertx;
        this.trouble = new Trouble(Bridge.class, failure);
        this.step = step;
    }

    void run() {
        if (stopped) {
            return;
        }
        running = Future.succeededFuture().compose(start -> step.get());
        running.onComplete(result -> {
            failing = result.failed();
            if (stopped) {
                return;
            } else if (failing) {
                trouble.report(result.cause());
                vertx.setTimer(RETRY_MILLIS, timer -> run());
            } else if (result.result()) {
                vertx.runOnContext(now -> run());
            } else {
                vertx.setTimer(PAUSE_MILLIS, timer -> run());
            }
        });
    }

    boolean isFailing() {
        return failing;
    }

    /** Completes with the step that is under way. */
    Future<?> stop() {
        stopped = true;
        return running.otherwiseEmpty();
    }
}
