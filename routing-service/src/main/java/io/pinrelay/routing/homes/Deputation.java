package io.pinrelay.routing.homes;

import io.pinrelay.core.placement.Deputies;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.routing.proto.Commands;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Future;
import java.util.UUID;
import java.util.function.Supplier;

/** Both ends of a command's way to Postgres through a peer. */
final class Deputation implements Deputies {
    private final Steward steward;
    private final Pulse pulse;
    private final Peers peers;
    private final Supplier<Tenants> tenants;
    private volatile boolean needed;

    Deputation(Steward steward, Pulse pulse, Peers peers, Supplier<Tenants> tenants) {
        this.steward = steward;
        this.pulse = pulse;
        this.peers = peers;
        this.tenants = tenants;
    }

    void noteStanding() {
        needed = steward.isAloneWithoutPostgres(Pulse.now());
    }

    @Override
    public boolean areNeeded() {
        return needed;
    }

    @Override
    public Future<Void> store(byte[] cells) {
        return pulse.here(() -> {
            Future<Void> stored = Future.failedFuture("no peer is left to store commands");
            for (UUID peer : steward.view().members()) {
                if (!peer.equals(steward.lease().node())) {
                    stored = stored.recover(_ -> peers.askToStore(peer, cells));
                }
            }
            return stored;
        });
    }

    /** The fence is the sender's, so a node that was taken over gains nothing by asking. */
    Future<Void> standIn(Commands commands) {
        if (!steward.view().hasPostgres(Pulse.now())) {
            return Future.failedFuture("this node has no Postgres either");
        }
        UUID home = UUID.fromString(commands.getHome());
        return tenants.get()
                .storeFor(
                        (transaction, tenures) -> PlacementTable.lock(transaction, home, tenures),
                        commands.getCells().toByteArray());
    }
}
