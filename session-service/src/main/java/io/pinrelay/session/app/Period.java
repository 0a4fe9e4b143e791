package io.pinrelay.session.app;

import io.pinrelay.core.history.Step;
import io.pinrelay.protocol.Refusal;

/** The spans that a chart offers. Each is a number of stored points, however old they are. */
enum Period {
    FIFTEEN_MINUTES(Step.MINUTE, 15),
    THIRTY_MINUTES(Step.MINUTE, 30),
    ONE_HOUR(Step.MINUTE, 60),
    THREE_HOURS(Step.MINUTE, 180),
    SIX_HOURS(Step.MINUTE, 360),
    TWELVE_HOURS(Step.MINUTE, 720),
    DAY(Step.MINUTE, 1440),

    N_DAY(Step.HOUR, 24),
    TWO_DAYS(Step.HOUR, 48),
    THREE_DAYS(Step.HOUR, 72),
    N_THREE_DAYS(Step.HOUR, 72),
    WEEK(Step.HOUR, 168),
    TWO_WEEKS(Step.HOUR, 336),
    MONTH(Step.HOUR, 720),
    THREE_MONTHS(Step.HOUR, 2160),
    ALL(Step.HOUR, 8640),

    N_WEEK(Step.DAY, 7),
    N_TWO_WEEKS(Step.DAY, 14),
    N_MONTH(Step.DAY, 30),
    N_THREE_MONTHS(Step.DAY, 90),
    SIX_MONTHS(Step.DAY, 180),
    ONE_YEAR(Step.DAY, 360);

    final Step step;
    final int points;

    Period(Step step, int points) {
        this.step = step;
        this.points = points;
    }

    static Period named(String name) {
        try {
            return valueOf(name);
        } catch (IllegalArgumentException e) {
            throw Refusal.illegal("no such period");
        }
    }
}
