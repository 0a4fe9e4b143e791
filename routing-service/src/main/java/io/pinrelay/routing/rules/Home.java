package io.pinrelay.routing.rules;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An account's row in the placement table.
 *
 * @param term the node's, when the account was placed on it
 * @param region where the account belongs
 * @param drawn whether its first device has settled that
 * @param anchor the name of the node that an admin has chosen for it
 * @param orphaned whether it needs a new home: its node is down, or has lost the lease under which it was placed
 */
public record Home(
        long account,
        UUID node,
        long term,
        long epoch,
        String region,
        boolean drawn,
        @Nullable String anchor,
        boolean orphaned) {
    /** How well a node suits the account: best its anchor, then one in its region. */
    public int fit(NodeRecord candidate) {
        if (candidate.identity().name().equals(anchor)) {
            return 2;
        }
        return candidate.region().equals(region) ? 1 : 0;
    }

    /** Whether this node is where the account belongs. */
    public boolean belongsOn(NodeRecord candidate) {
        return fit(candidate) == (anchor == null ? 1 : 2);
    }

    /** Stands in for the row of an account that has none yet. */
    public static Home none(long account, String entryRegion) {
        return new Home(account, new UUID(0, 0), 0, 0, entryRegion, false, null, true);
    }
}
