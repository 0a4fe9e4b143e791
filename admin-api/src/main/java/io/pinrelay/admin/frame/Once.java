package io.pinrelay.admin.frame;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A value that a worker thread makes when it is first asked for. Thread-safe. */
public final class Once<T> {
    private final Callable<T> maker;
    private @Nullable CompletionStage<T> made;

    public Once(Callable<T> maker) {
        this.maker = maker;
    }

    /** Completes on the caller's context. */
    public synchronized Future<T> get(Vertx vertx) {
        if (made == null) {
            made = vertx.executeBlocking(maker, false).toCompletionStage();
        }
        return Future.fromCompletionStage(made, vertx.getOrCreateContext());
    }
}
