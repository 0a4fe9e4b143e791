package io.pinrelay.routing.rules;

import java.util.UUID;

/**
 * An account's row in the placement table.
 *
 * @param term the node's, when the account was placed on it
 * @param region where the account belongs
 * @param drawn whether its first device has settled that
 * @param orphaned whether it needs a new home: its node is down, or has lost the lease under which it was placed
 */
public record Home(long account, UUID node, long term, long epoch, String region, boolean drawn, boolean orphaned) {
    /** Stands in for the row of an account that has none yet. */
    public static Home none(long account, String entryRegion) {
        return new Home(account, new UUID(0, 0), 0, 0, entryRegion, false, true);
    }
}
