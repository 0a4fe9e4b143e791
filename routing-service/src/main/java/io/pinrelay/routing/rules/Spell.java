package io.pinrelay.routing.rules;

/** How long something has been so without a break. It counts as broken if it is not confirmed within a lease. */
final class Spell {
    private boolean on;
    private long since;
    private long confirmedAt;

    void confirm(long now) {
        if (!holds(now)) {
            on = true;
            since = now;
        }
        confirmedAt = now;
    }

    void end() {
        on = false;
    }

    boolean hasLasted(long now, long millis) {
        return holds(now) && confirmedAt - since >= millis;
    }

    boolean holds(long now) {
        return on && now - confirmedAt < Lease.MILLIS;
    }
}
