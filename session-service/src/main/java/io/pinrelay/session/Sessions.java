package io.pinrelay.session;

import io.pinrelay.core.history.Telemetry;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.user.Gatekeeper;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Consumer;

/** What a new connection needs to find its account. Any loop may use it. */
public record Sessions(
        SessionSettings settings,
        List<Shard> shards,
        TokenDirectory tokens,
        Gatekeeper gatekeeper,
        Telemetry telemetry) {

    /** Moves the link to the account's loop, and there hands over the account, loaded if need be. */
    public Future<?> enter(Link link, long account, Consumer<LiveAccount> arrival) {
        Shard shard = shardOf(account);
        return link.moveTo(shard.loop())
                .compose(moved -> shard.home().account(account).map(live -> {
                    arrival.accept(live);
                    return live;
                }));
    }

    Shard shardOf(long account) {
        return shards.get((int) (account % shards.size()));
    }
}
