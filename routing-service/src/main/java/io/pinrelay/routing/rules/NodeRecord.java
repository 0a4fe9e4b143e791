package io.pinrelay.routing.rules;

import io.pinrelay.routing.NodeIdentity;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;

/**
 * A node as Postgres had it at one reading. All from {@code open} on is what its last renewal stored.
 *
 * @param leaseEnds on the database's clock
 * @param leaseLeft the milliseconds from the reading until then
 * @param open whether its ports are open
 * @param roster the nodes that were not down
 * @param sees the members of its mesh
 */
public record NodeRecord(
        NodeIdentity identity,
        NodeState state,
        Lease lease,
        Instant leaseEnds,
        long leaseLeft,
        boolean open,
        Set<UUID> roster,
        Set<UUID> sees,
        long accounts) {

    public UUID id() {
        return identity.id();
    }

    public String region() {
        return identity.region();
    }

    public boolean isDown() {
        return state == NodeState.DOWN;
    }

    public boolean hasRunOut() {
        return leaseLeft <= 0;
    }

    /** Whether it may be given accounts. */
    public boolean isReady() {
        return state == NodeState.UP && open && !hasRunOut();
    }

    long silentFor() {
        return Lease.MILLIS - leaseLeft;
    }
}
