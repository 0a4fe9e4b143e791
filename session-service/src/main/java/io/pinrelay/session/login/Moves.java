package io.pinrelay.session.login;

import io.pinrelay.core.placement.NotHome;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** Reaching an account that may be on the move. */
public final class Moves {
    /** The pauses before each new try. Together they outlast a hand-over, and the time it takes to notice a death. */
    private static final int[] RETRY_MILLIS = {1, 50, 200, 500, 1_000, 1_000, 2_000};

    /** One try to find the home and do something there. */
    public interface Attempt<T> {
        /** A fresh one passes by the caches, because the last ended at the wrong node. */
        Future<T> make(boolean fresh);
    }

    private Moves() {}

    /** Tries again while the attempt fails with {@link NotHome}, for some seconds. */
    public static <T> Future<T> outlast(Vertx vertx, Attempt<T> attempt) {
        return outlast(vertx, attempt, 0);
    }

    private static <T> Future<T> outlast(Vertx vertx, Attempt<T> attempt, int failures) {
        return attempt.make(failures > 0)
                .recover(cause -> cause instanceof NotHome && failures < RETRY_MILLIS.length
                        ? vertx.timer(RETRY_MILLIS[failures]).compose(paused -> outlast(vertx, attempt, failures + 1))
                        : Future.failedFuture(cause));
    }
}
