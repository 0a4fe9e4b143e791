package io.pinrelay.core.history;

/** The readings of one interval, which starts at the epoch millisecond {@code time}. */
public record Rollup(long time, long count, double sum, double min, double max, double last) {
    public double mean() {
        return sum / count;
    }
}
