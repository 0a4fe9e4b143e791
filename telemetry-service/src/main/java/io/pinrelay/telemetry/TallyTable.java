package io.pinrelay.telemetry;

import io.pinrelay.core.history.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.agrona.collections.Long2LongHashMap;

/**
 * Adds up tallies into one for each series and interval. Once cleared it fills the same objects again: new ones that
 * live for a minute would be copied by every collection, while the relay stands still.
 */
public final class TallyTable {
    private static final int ABSENT = -1;

    private final Step step;
    private final List<Tally> tallies = new ArrayList<>();

    /** From a hash of series and interval, or the next free number after it, to the place in the list. */
    private final Long2LongHashMap places = new Long2LongHashMap(ABSENT);

    public TallyTable(Step step) {
        this.step = step;
    }

    /** Keeps none of the given objects. */
    public TallyTable addAll(Collection<Tally> more) {
        more.forEach(this::add);
        return this;
    }

    /** In the order in which they first came, and valid until the table is cleared. */
    public Collection<Tally> tallies() {
        return tallies.subList(0, places.size());
    }

    /** Keeps as many objects as were in use. */
    void clear() {
        tallies.subList(places.size(), tallies.size()).clear();
        places.clear();
    }

    private void add(Tally tally) {
        long start = tally.start(step);
        long key = tally.series * 0x9E3779B97F4A7C15L + start;
        for (long place; (place = places.get(key)) != ABSENT; key++) {
            Tally known = tallies.get((int) place);
            if (known.series == tally.series && known.start(step) == start) {
                known.add(tally);
                return;
            }
        }
        int free = places.size();
        if (free == tallies.size()) {
            tallies.add(new Tally());
        }
        tallies.get(free).set(tally);
        places.put(key, free);
    }
}
