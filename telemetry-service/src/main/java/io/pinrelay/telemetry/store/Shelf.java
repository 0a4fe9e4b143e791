package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.Step;

/** Where the rollups of a step are kept. The names and lengths are part of the stored format. */
enum Shelf {
    MINUTES(Step.MINUTE, "minutes", "minute_chunks", Step.HOUR.millis()),
    HOURS(Step.HOUR, "hours", "hour_chunks", Step.DAY.millis()),
    DAYS(Step.DAY, "days", "day_chunks", 30 * Step.DAY.millis());

    final Step step;
    final String table;
    final long chunkMillis;
    private final String view;

    Shelf(Step step, String view, String table, long chunkMillis) {
        this.step = step;
        this.view = view;
        this.table = table;
        this.chunkMillis = chunkMillis;
    }

    static Shelf of(Step step) {
        return switch (step) {
            case MINUTE -> MINUTES;
            case HOUR -> HOURS;
            case DAY -> DAYS;
        };
    }

    /** Fills in the tables {@code {view}} and {@code {chunks}}, and the lengths {@code {step}} and {@code {chunk}}. */
    String sql(String template) {
        return template.replace("{view}", "telemetry." + view)
                .replace("{chunks}", "telemetry." + table)
                .replace("{step}", Long.toString(step.millis()))
                .replace("{chunk}", Long.toString(chunkMillis));
    }
}
