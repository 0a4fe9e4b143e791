package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.Tally;
import java.util.Arrays;

/** History as another server kept it: one mean for each interval of a step, oldest first. It is immutable. */
public final class Means {
    private final Step step;
    private final long[] times;
    private final double[] values;

    private Means(Step step, long[] times, double[] values) {
        this.step = step;
        this.times = times;
        this.values = values;
    }

    public Step step() {
        return step;
    }

    public int size() {
        return times.length;
    }

    long time(int index) {
        return times[index];
    }

    double value(int index) {
        return values[index];
    }

    /** These, and for each interval that they lack, the mean of the finer points that lie in it. */
    public Means completedFrom(Means finer) {
        Builder all = new Builder(step);
        int first = 0;
        while (first < finer.size()) {
            long start = step.startOf(finer.times[first]);
            int end = finer.endOf(first, start + step.millis());
            all.add(start, finer.meanOf(first, end));
            first = end;
        }
        for (int i = 0; i < size(); i++) {
            all.add(times[i], values[i]);
        }
        return all.build();
    }

    /** The index after the points from {@code first} on that lie before this time. */
    int endOf(int first, long time) {
        int found = Arrays.binarySearch(times, first, times.length, time);
        return found < 0 ? -found - 1 : found;
    }

    /** A running mean, which cannot overflow and leaves equal values exactly as they are. */
    private double meanOf(int first, int end) {
        double mean = 0;
        for (int i = first; i < end; i++) {
            mean += (values[i] - mean) / (i - first + 1);
        }
        return mean;
    }

    /** Takes points in any order. Of those in one interval, the last counts. */
    public static final class Builder {
        private static final int INDEX_BITS = 31;

        private final Step step;

        /** The interval's number, followed by the value's index, so that sorting keeps equal times in order. */
        private long[] keys = new long[16];

        private double[] values = new double[16];
        private int size;

        public Builder(Step step) {
            this.step = step;
        }

        /** Leaves out a point that no rollup can hold, and then returns false. */
        public boolean add(long time, double value) {
            if (!Tally.canHold(time) || Double.isNaN(value) || Math.abs(value) > Tally.MAX_SUM) {
                return false;
            }
            if (size == keys.length) {
                keys = Arrays.copyOf(keys, 2 * size);
                values = Arrays.copyOf(values, 2 * size);
            }
            keys[size] = (time / step.millis()) << INDEX_BITS | size;
            values[size++] = value;
            return true;
        }

        public Means build() {
            Arrays.sort(keys, 0, size);
            int kept = 0;
            for (int i = 0; i < size; i++) {
                if (i + 1 == size || keys[i + 1] >> INDEX_BITS != keys[i] >> INDEX_BITS) {
                    keys[kept++] = keys[i];
                }
            }
            long[] times = new long[kept];
            double[] means = new double[kept];
            for (int i = 0; i < kept; i++) {
                times[i] = (keys[i] >> INDEX_BITS) * step.millis();
                means[i] = values[(int) (keys[i] & Integer.MAX_VALUE)];
            }
            return new Means(step, times, means);
        }
    }
}
