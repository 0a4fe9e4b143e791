package io.pinrelay.routing.rules;

import java.util.UUID;

/**
 * One process's right to serve. Running out only lets another node void it: until one does, it can be renewed, so a
 * node that was cut off from Postgres carries on when Postgres returns.
 *
 * @param incarnation raised at each start of the node
 * @param term raised each time that the node's lease is voided
 */
public record Lease(UUID node, long incarnation, long term) {
    /** Longer than a transaction that holds the fence may take. */
    public static final long MILLIS = 6_000;

    public static final long RENEWAL_MILLIS = 1_000;

    /** A node that has been silent for this long has missed a renewal. */
    static final long OVERDUE_MILLIS = 2_500;
}
