package io.pinrelay.telemetry;

import io.vertx.core.Future;

/** A way for sealed batches from the spool to Postgres. The service's context owns a route. */
interface Route {
    /** Succeeds when all that was sealed before the call is in Postgres, and fails when Postgres refuses. */
    Future<Void> deliver();

    /** Says that a query waits until this flush has ended. */
    default void hurry(Future<?> flush) {}

    /** Called twice a second. */
    default void tick() {}

    /** The journal is closed after this. */
    default Future<?> close() {
        return Future.succeededFuture();
    }
}
