package io.pinrelay.routing.homes;

import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves single accounts at an admin's word. Postgres has the wish first, so what fails now is made up for later. */
public final class Relocations {
    private static final long PATIENCE_MILLIS = 15_000;

    private final Steward steward;
    private final Pulse pulse;
    private final PlacementTable table;
    private final Directory directory;
    private final Mover mover;
    private final Peers peers;

    Relocations(Steward steward, Pulse pulse, PlacementTable table, Directory directory, Mover mover, Peers peers) {
        this.steward = steward;
        this.pulse = pulse;
        this.table = table;
        this.directory = directory;
        this.mover = mover;
        this.peers = peers;
    }

    /** Says where the account belongs. Any thread may call it. */
    public Future<Void> assign(long account, String region, @Nullable String anchor) {
        return pulse.here(
                () -> table.assign(account, region, anchor, steward.lease().node()));
    }

    /** Completes when the account is on its anchor, or without one in its region. Any thread may call it. */
    public Future<Void> bring(long account) {
        // The caller may know of a node that has come since the last reading.
        return pulse.here(() -> pulse.next().compose(read -> bring(account, Pulse.now() + PATIENCE_MILLIS)));
    }

    private Future<Void> bring(long account, long deadline) {
        return directory.homeOf(account).compose(home -> {
            if (home.filter(this::isWhereItBelongs).isPresent()) {
                return Future.succeededFuture();
            }
            if (Pulse.now() >= deadline) {
                throw new Refusal(Status.SERVER_ERROR, "the account has not moved yet; it will as soon as it can");
            }
            return home.map(this::release)
                    .orElse(Future.succeededFuture())
                    .transform(tried -> pulse.next())
                    .compose(read -> bring(account, deadline));
        });
    }

    private Future<Void> release(Home home) {
        List<Long> account = List.of(home.account());
        return home.node().equals(steward.lease().node())
                ? mover.release(account).mapEmpty()
                : peers.askToRelease(home.node(), account)
                        .onSuccess(directory::learn)
                        .mapEmpty();
    }

    private boolean isWhereItBelongs(Home home) {
        return steward.view().nodes().stream().anyMatch(node -> node.id().equals(home.node()) && home.belongsOn(node));
    }
}
