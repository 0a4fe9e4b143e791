package io.pinrelay.core.history;

/** One event loop's way into the rollups. */
public interface Recorder {
    /** Starts recording a series. There is nothing to close: the recorder holds it only while it has news. */
    Series open(long account, long seriesId);

    /** The readings of one pin. */
    interface Series {
        /** Adds a finite reading, taken at this epoch millisecond. Allocates nothing. */
        void record(double value, long time);
    }
}
