package io.pinrelay.core.history;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long the rollups of each step are kept. Null is for ever. */
public record Retention(
        @Nullable Duration minutes,
        @Nullable Duration hours,
        @Nullable Duration days) {
    public static final Retention FOREVER = new Retention(null, null, null);

    public @Nullable Duration of(Step step) {
        return switch (step) {
            case MINUTE -> minutes;
            case HOUR -> hours;
            case DAY -> days;
        };
    }
}
