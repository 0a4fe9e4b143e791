package io.pinrelay.core;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import java.util.function.Supplier;

/** The way to state that another context owns. */
public final class Hop {
    private Hop() {}

    /** Starts the work on the owner's context. The result comes back on the caller's. */
    public static <T> Future<T> to(Context owner, Supplier<Future<T>> work) {
        Promise<T> result = ((ContextInternal) owner.owner().getOrCreateContext()).promise();
        owner.runOnContext(
                _ -> Future.succeededFuture().compose(nothing -> work.get()).onComplete(result));
        return result.future();
    }
}
