package io.pinrelay.routing.homes;

import io.pinrelay.routing.rules.Home;
import java.util.Optional;
import java.util.UUID;

/** What the caches know of an account's {@link Home}. */
record Hint(UUID node, long term, boolean drawn) {
    static Hint of(Home home) {
        return new Hint(home.node(), home.term(), home.drawn());
    }

    /** Nothing if the text is no hint: the shared cache may hold anything. */
    static Optional<Hint> parse(String text) {
        String[] parts = text.split(" ", -1);
        try {
            return parts.length == 3
                    ? Optional.of(new Hint(
                            UUID.fromString(parts[0]), Long.parseLong(parts[1]), Boolean.parseBoolean(parts[2])))
                    : Optional.empty();
        } catch (IllegalArgumentException garbage) {
            return Optional.empty();
        }
    }

    String text() {
        return node + " " + term + " " + drawn;
    }
}
