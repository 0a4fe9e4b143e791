package io.pinrelay.core.history;

import java.time.Duration;

/** One event loop's way into the rollups. */
public interface Recorder {
    /** How far a reading's time may be ahead of the node's clock. */
    Duration MAX_AHEAD = Duration.ofHours(1);

    /** Starts recording a series. There is nothing to close: the recorder holds it only while it has news. */
    Series open(long account, long seriesId);

    /** The readings of one pin. */
    interface Series {
        /**
         * Adds a reading to the intervals that hold its time, an epoch millisecond. Allocates nothing.
         *
         * @return false if it is refused: the value is not finite, or the time is before 1970 or more than
         *     {@link #MAX_AHEAD} ahead
         */
        boolean record(double value, long time);
    }
}
