package io.pinrelay.core.model;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;

/** Time zones as widgets name them. */
public final class Zones {
    private Zones() {}

    public static Optional<ZoneId> named(String name) {
        try {
            return Optional.of(ZoneId.of(name));
        } catch (DateTimeException unknown) {
            return Optional.empty();
        }
    }
}
