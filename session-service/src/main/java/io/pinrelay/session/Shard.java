package io.pinrelay.session;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Home;
import io.pinrelay.session.tunnel.Tunnels;
import io.vertx.core.Future;
import io.vertx.core.Promise;

/** One event loop's share of the node: some accounts, and all their connections. */
public record Shard(Loop loop, Home home, Tunnels tunnels) {
    /** About a tenth of a millisecond's work. */
    private static final int CELLS_PER_PASS = 200;

    /** Works through what has changed so far, a little in each pass of the loop. */
    Future<Void> prepareChanges() {
        Promise<Void> prepared = Promise.promise();
        prepare(home.changes().unprepared(), prepared);
        return prepared.future();
    }

    void tick() {
        long now = loop.now();
        loop.closeExpired(now);
        home.tick(now);
    }

    private void prepare(int left, Promise<Void> prepared) {
        if (left <= CELLS_PER_PASS) {
            prepared.complete();
        } else {
            home.changes().prepare(CELLS_PER_PASS);
            // A plain task would run before the loop looks at its sockets again.
            var _ = loop.eventLoop().schedule(() -> prepare(left - CELLS_PER_PASS, prepared), 0, NANOSECONDS);
        }
    }
}
