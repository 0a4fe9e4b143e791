package io.pinrelay.telemetry;

import io.pinrelay.core.history.Step;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds up tallies into one for each series and interval. */
public final class TallyTable {
    private record Key(long series, long start) {
        @Override
        public int hashCode() {
            // Ids differ in a few low and a few high bits, which the default would fold onto each other.
            return Long.hashCode((series + start) * 0x9E3779B97F4A7C15L);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && series == key.series && start == key.start;
        }
    }

    private final Step step;
    private final Map<Key, Tally> tallies = new LinkedHashMap<>();

    public TallyTable(Step step) {
        this.step = step;
    }

    /** Keeps none of the given objects. */
    public TallyTable addAll(Collection<Tally> more) {
        for (Tally tally : more) {
            Key key = new Key(tally.series, tally.start(step));
            Tally known = tallies.get(key);
            if (known == null) {
                tallies.put(key, tally.copy());
            } else {
                known.add(tally);
            }
        }
        return this;
    }

    /** In the order in which they first came. */
    public Collection<Tally> tallies() {
        return tallies.values();
    }
}
