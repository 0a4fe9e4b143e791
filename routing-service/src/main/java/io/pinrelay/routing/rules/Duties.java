package io.pinrelay.routing.rules;

import java.util.Set;
import java.util.UUID;

/**
 * What a {@link Steward} decides. Each method starts something and returns; any of them may fail or be lost, and is
 * then decided again. The first three must end in a call back to the steward.
 */
public interface Duties {
    /** Renews the lease if it still stands, and reads all nodes either way. */
    void renew(Lease lease, boolean open, Set<UUID> sees);

    void read();

    /** Takes a lease again after this one was voided, and reads all nodes. */
    void rejoin(Lease voided, NodeState state);

    /** Closes every connection and forgets every account. That ends before any later duty gives the lease away. */
    void forgetAll();

    /** Voids the node's lease, unless it has been renewed since this reading. */
    void takeOver(NodeRecord node);

    /** Voids a lease that its holder has given up. */
    void voidLease(Lease lease);

    void tellMissed(Lease lease);

    void tellYielded(Lease lease);

    /** Finds homes for the accounts that have lost theirs. */
    void placeOrphans();

    /** Hands over at most this many of the accounts here that belong to these regions, or to the nodes of these names. */
    void shed(Set<String> regions, Set<String> nodes, int limit);

    /** Hands over all accounts. */
    void drain();

    /** Another process has taken this node's place for good. */
    void displaced();
}
