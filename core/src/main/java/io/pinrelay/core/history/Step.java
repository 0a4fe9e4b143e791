package io.pinrelay.core.history;

/** The length of a rollup's interval. Days are UTC days. */
public enum Step {
    MINUTE(60_000),
    HOUR(3_600_000),
    DAY(86_400_000);

    private final long millis;

    Step(long millis) {
        this.millis = millis;
    }

    public long millis() {
        return millis;
    }

    /** The start of the interval that holds this epoch millisecond. */
    public long startOf(long time) {
        return time - Math.floorMod(time, millis);
    }
}
