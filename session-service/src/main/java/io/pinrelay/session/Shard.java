package io.pinrelay.session;

import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Home;
import io.pinrelay.session.tunnel.Tunnels;

/** One event loop's share of the node: some accounts, and all their connections. */
public record Shard(Loop loop, Home home, Tunnels tunnels) {
    void tick() {
        long now = loop.now();
        loop.closeExpired(now);
        home.tick(now);
    }
}
