package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import java.util.List;
import java.util.stream.LongStream;

/** A pin's newest readings, for a chart's live view. */
final class RecentReadings {
    private static final int CAPACITY = Limits.LIVE_POINTS;

    /** Time and value side by side, so that a reading touches one cache line. */
    private final long[] ring = new long[2 * CAPACITY];

    private long added;

    void add(double value, long time) {
        int at = indexOf(added++);
        ring[at] = time;
        ring[at + 1] = Double.doubleToRawLongBits(value);
    }

    /** Oldest first. */
    List<Point> points() {
        return LongStream.range(Math.max(0, added - CAPACITY), added)
                .mapToInt(RecentReadings::indexOf)
                .mapToObj(at -> new Point(ring[at], Double.longBitsToDouble(ring[at + 1])))
                .toList();
    }

    private static int indexOf(long reading) {
        return 2 * (int) (reading % CAPACITY);
    }
}
