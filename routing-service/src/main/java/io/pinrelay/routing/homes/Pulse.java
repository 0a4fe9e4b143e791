package io.pinrelay.routing.homes;

import io.pinrelay.core.Hop;
import io.pinrelay.routing.rules.Steward;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;

/** The clock and the context that the rules run on, and a way to wait for their next reading of Postgres. */
final class Pulse {
    private final Context context;
    private final Steward steward;
    private Promise<Void> next = Promise.promise();

    Pulse(Context context, Steward steward) {
        this.context = context;
        this.steward = steward;
    }

    static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** Does work on the rules' context, for a caller on any. */
    <T> Future<T> here(Supplier<Future<T>> work) {
        return Hop.to(context, work);
    }

    Future<Void> pause(long millis) {
        return context.owner().timer(millis);
    }

    /** Brings the next reading forward, and completes when it has come or failed. */
    Future<Void> next() {
        steward.hurry();
        return next.future();
    }

    void beat() {
        Promise<Void> waiting = next;
        next = Promise.promise();
        waiting.complete();
    }
}
