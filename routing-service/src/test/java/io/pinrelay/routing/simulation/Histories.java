package io.pinrelay.routing.simulation;

import java.util.function.LongConsumer;

final class Histories {
    private Histories() {}

    /** Runs a history for each seed, and names the first seed that fails. */
    static void forSeeds(int count, LongConsumer history) {
        for (long seed = 0; seed < count; seed++) {
            try {
                history.accept(seed);
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
    }
}
