package io.pinrelay.telemetry;

import io.pinrelay.core.history.Step;

/** What is known of one series in one interval: the one that holds {@link #lastTime}. Tallies add up in any order. */
final class Tally {
    /** Sums stop here, so that adding two never overflows. Postgres would refuse that batch for ever. */
    static final double MAX_SUM = Double.MAX_VALUE / 2;

    long series;
    long count;
    double sum;
    double min;
    double max;
    double last;
    long lastTime;

    /** Starts over with one reading. */
    Tally reset(long seriesId, double value, long time) {
        series = seriesId;
        count = 1;
        sum = bounded(value);
        min = value;
        max = value;
        last = value;
        lastTime = time;
        return this;
    }

    void add(double value, long time) {
        add(1, value, value, value, value, time);
    }

    void add(Tally other) {
        add(other.count, other.sum, other.min, other.max, other.last, other.lastTime);
    }

    Tally copy() {
        Tally copy = new Tally().reset(series, last, lastTime);
        copy.count = count;
        copy.sum = sum;
        copy.min = min;
        copy.max = max;
        return copy;
    }

    long start(Step step) {
        return step.startOf(lastTime);
    }

    private void add(long readings, double total, double lowest, double highest, double newest, long newestTime) {
        count += readings;
        sum = bounded(sum + total);
        min = Math.min(min, lowest);
        max = Math.max(max, highest);
        if (newestTime >= lastTime) {
            last = newest;
            lastTime = newestTime;
        }
    }

    private static double bounded(double sum) {
        return Math.abs(sum) <= MAX_SUM ? sum : Math.copySign(MAX_SUM, sum);
    }
}
