package io.pinrelay.session;

import io.pinrelay.core.Hop;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Home;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** One event loop's share of the node: some accounts, and all their connections. */
public record Shard(Context context, Loop loop, Home home) {
    /** Asks from another thread. */
    <T> Future<T> ask(Function<Shard, T> question) {
        return Hop.to(context, () -> Future.succeededFuture(question.apply(this)));
    }

    Future<Shard> tell(Consumer<Shard> action) {
        return ask(shard -> {
            action.accept(shard);
            return shard;
        });
    }

    void tick() {
        long now = loop.now();
        loop.closeExpired(now);
        home.tick(now);
    }
}
