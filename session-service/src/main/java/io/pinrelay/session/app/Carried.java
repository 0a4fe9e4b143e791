package io.pinrelay.session.app;

import io.vertx.core.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a login has looked up to find its home, carried to the step that enters it. Each try makes one query. */
final class Carried<T> {
    private final Supplier<Future<T>> query;
    private @Nullable Future<T> found;

    Carried(Supplier<Future<T>> query) {
        this.query = query;
    }

    Future<T> lookUp() {
        found = query.get();
        return found;
    }

    /** A login that came through a tunnel has looked nothing up on this node. */
    Future<T> take() {
        return found != null ? found : query.get();
    }
}
