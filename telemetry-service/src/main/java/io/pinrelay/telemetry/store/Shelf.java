package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.Step;

/** Where the rollups of a step are kept. The names and lengths are part of the stored format. */
enum Shelf {
    MINUTES(Step.MINUTE, "minute_chunks", Step.HOUR.millis()),
    HOURS(Step.HOUR, "hour_chunks", Step.DAY.millis()),
    DAYS(Step.DAY, "day_chunks", 30 * Step.DAY.millis());

    final Step step;
    final String table;
    final long chunkMillis;

    Shelf(Step step, String table, long chunkMillis) {
        this.step = step;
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

    /** The length of a chunk of imported history. */
    long importedMillis() {
        return 120 * step.millis();
    }

    /** Fills in the table {@code {chunks}}, and the lengths {@code {step}}, {@code {chunk}} and {@code {imported}}. */
    String sql(String template) {
        return template.replace("{chunks}", "telemetry." + table)
                .replace("{step}", Long.toString(step.millis()))
                .replace("{chunk}", Long.toString(chunkMillis))
                .replace("{imported}", Long.toString(importedMillis()));
    }
}
