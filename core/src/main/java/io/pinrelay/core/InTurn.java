package io.pinrelay.core;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loops whose steps take time. They end at the first failure, and hold no chain of futures that grows as they go. */
public final class InTurn {
    private InTurn() {}

    public static <T> Future<Void> each(Iterable<T> items, Function<T, Future<Void>> step) {
        Iterator<T> rest = items.iterator();
        return repeat(() -> rest.hasNext() ? step.apply(rest.next()).map(true) : Future.succeededFuture(false));
    }

    /** Takes the step again for as long as it gives true. */
    public static Future<Void> repeat(Supplier<Future<Boolean>> step) {
        Promise<Void> done = Promise.promise();
        repeat(step, done);
        return done.future();
    }

    private static void repeat(Supplier<Future<Boolean>> step, Promise<Void> done) {
        Future<Boolean> again;
        // Steps that end at once must not deepen the stack.
        do {
            again = Future.succeededFuture().compose(nothing -> step.get());
        } while (again.succeeded() && again.result());
        again.onFailure(done::fail).onSuccess(more -> {
            if (more) {
                repeat(step, done);
            } else {
                done.complete();
            }
        });
    }
}
