package io.pinrelay.telemetry;

import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Calls from one event loop to another. */
public final class Contexts {
    private Contexts() {}

    /** Runs the work on its owner's context, and completes on the caller's. */
    public static <T> Future<T> call(Context owner, Supplier<Future<T>> work) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        Future<T> atCaller = Future.fromCompletionStage(outcome, owner.owner().getOrCreateContext());
        owner.runOnContext(running -> Future.succeededFuture()
                .compose(started -> work.get())
                .onSuccess(outcome::complete)
                .onFailure(outcome::completeExceptionally));
        return atCaller;
    }
}
