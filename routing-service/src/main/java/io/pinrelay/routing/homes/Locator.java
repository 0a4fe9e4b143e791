package io.pinrelay.routing.homes;

import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Router;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.rules.View;
import io.pinrelay.routing.rules.View.Verdict;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;

/** Finds a live home for a login in a cluster. */
final class Locator implements Router {
    /** Long enough for a takeover. A device that was refused would stay away longer. */
    private static final long HOLD_MILLIS = 8_000;

    private final Steward steward;
    private final Pulse pulse;
    private final Directory directory;
    private final Claims claims;
    private final Draws draws;
    private final Peers peers;

    Locator(Steward steward, Pulse pulse, Directory directory, Claims claims, Draws draws, Peers peers) {
        this.steward = steward;
        this.pulse = pulse;
        this.directory = directory;
        this.claims = claims;
        this.draws = draws;
        this.peers = peers;
    }

    @Override
    public Future<Optional<RemoteNode>> locate(long account, boolean byDevice, boolean fresh) {
        return pulse.here(() -> {
            long deadline = Pulse.now() + HOLD_MILLIS;
            return liveHome(account, fresh, deadline)
                    .compose(home -> byDevice && !home.drawn() && hasPostgres()
                            ? draws.draw(account).compose(drawn -> liveHome(account, false, deadline))
                            : Future.succeededFuture(home))
                    .map(this::wayTo);
        });
    }

    @Override
    public Future<List<Long>> ownAmong(List<Long> accounts) {
        return pulse.here(() -> steward.isServing() && hasPostgres()
                ? directory.ownAmong(accounts)
                : Future.succeededFuture(List.of()));
    }

    @Override
    public Future<byte[]> ask(RemoteNode home, byte[] call) {
        return peers.call(home.id(), call);
    }

    private Future<Hint> liveHome(long account, boolean fresh, long deadline) {
        if (!steward.isServing()) {
            return Future.failedFuture("this node is cut off from the cluster");
        }
        Optional<Hint> claimed = claims.find(account);
        if (claimed.isPresent()) {
            return Future.succeededFuture(claimed.get());
        }
        // A home that a cache names may be wrong. Only one that Postgres names is worth waiting for.
        return directory.find(account, fresh && hasPostgres()).compose(home -> {
            if (judge(home) == Verdict.GO) {
                return Future.succeededFuture(home.orElseThrow());
            }
            return fresh ? hold(account, home, deadline) : liveHome(account, true, deadline);
        });
    }

    /** Waits for readings until there is news of this home, without asking about the account meanwhile. */
    private Future<Hint> hold(long account, Optional<Hint> home, long deadline) {
        if (Pulse.now() >= deadline || !hasPostgres()) {
            return Future.failedFuture("the account has no live home");
        }
        return pulse.next()
                .compose(read -> steward.isServing() && judge(home) == Verdict.WAIT
                        ? hold(account, home, deadline)
                        : liveHome(account, true, deadline));
    }

    private Verdict judge(Optional<Hint> home) {
        return home.map(hint -> steward.view().judge(Pulse.now(), hint.node(), hint.term()))
                .orElse(Verdict.LOOK_AGAIN);
    }

    private Optional<RemoteNode> wayTo(Hint home) {
        View view = steward.view();
        return home.node().equals(view.self().id()) ? Optional.empty() : Optional.of(view.wayTo(home.node()));
    }

    private boolean hasPostgres() {
        return steward.view().hasPostgres(Pulse.now());
    }
}
