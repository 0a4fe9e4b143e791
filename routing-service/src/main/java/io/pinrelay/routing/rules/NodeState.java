package io.pinrelay.routing.rules;

import java.util.Locale;

public enum NodeState {
    UP,
    DRAINING,
    DOWN;

    public static NodeState of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    /** As Postgres stores it and people read it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
