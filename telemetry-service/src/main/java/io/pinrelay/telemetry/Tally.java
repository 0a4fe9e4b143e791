package io.pinrelay.telemetry;

import io.pinrelay.core.history.Step;
import java.util.Collection;
import java.util.List;

/** What is known of one series in one interval: the one that holds {@link #lastTime}. Tallies add up in any order. */
public final class Tally {
    /** Sums stop here, so that adding two never overflows. Postgres would refuse that batch for ever. */
    public static final double MAX_SUM = Double.MAX_VALUE / 2;

    /** The year 10000. A time from there on, or before 1970, has no partition. */
    private static final long END_OF_TIME = 253_402_300_800_000L;

    long account;
    public long series;
    public long count;
    public double sum;
    public double min;
    public double max;
    public double last;
    public long lastTime;

    public static boolean canHold(long time) {
        return time >= 0 && time < END_OF_TIME;
    }

    static List<Tally> copiesOf(long series, Collection<Tally> among) {
        return among.stream()
                .filter(tally -> tally.series == series)
                .map(Tally::copy)
                .toList();
    }

    static long readingsIn(Collection<Tally> tallies) {
        return tallies.stream().mapToLong(tally -> tally.count).sum();
    }

    /** Starts over with one reading. */
    public Tally reset(long seriesId, double value, long time) {
        series = seriesId;
        count = 1;
        sum = bounded(value);
        min = value;
        max = value;
        last = value;
        lastTime = time;
        return this;
    }

    public void add(double value, long time) {
        add(1, value, value, value, value, time);
    }

    public void add(Tally other) {
        add(other.count, other.sum, other.min, other.max, other.last, other.lastTime);
    }

    public Tally copy() {
        return new Tally().set(this);
    }

    Tally set(Tally other) {
        reset(other.series, other.last, other.lastTime);
        account = other.account;
        count = other.count;
        sum = other.sum;
        min = other.min;
        max = other.max;
        return this;
    }

    public long start(Step step) {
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
