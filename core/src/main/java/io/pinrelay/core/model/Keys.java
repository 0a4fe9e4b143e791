package io.pinrelay.core.model;

import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;

/**
 * Hands out an account's keys, for targets and for history. A key is the account's id followed by a counter, so it is
 * unique across nodes without asking the database, and an account's rows lie together.
 */
public final class Keys {
    private static final int COUNTER_BITS = 24;

    private final long account;
    private int used;

    public Keys(long account, int used) {
        this.account = account;
        this.used = used;
    }

    public long next() {
        if (used == 1 << COUNTER_BITS) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "the account has used up its keys");
        }
        return account << COUNTER_BITS | used++;
    }

    public int used() {
        return used;
    }
}
