package io.pinrelay.telemetry;

import io.vertx.core.AsyncResult;
import org.slf4j.Logger;

/** Logs a lasting fault twice: when it starts and, with a count, when it ends. */
public final class OutageLog {
    private final Logger log;
    private final String what;
    private final String unit;
    private long count;

    public OutageLog(Logger log, String what, String unit) {
        this.log = log;
        this.what = what;
        this.unit = unit;
    }

    public void add(long more) {
        if (count == 0) {
            log.warn("{} ({} so far: {})", what, unit, more);
        }
        count += more;
    }

    /** Counts a failed attempt. One that succeeds ends the outage. */
    public void observe(AsyncResult<?> attempt) {
        if (attempt.succeeded()) {
            end();
        } else if (count++ == 0) {
            log.warn("{}: {}", what, attempt.cause().toString());
        }
    }

    public void end() {
        if (count > 0) {
            log.warn("Over now: {} ({} in all: {})", what, unit, count);
            count = 0;
        }
    }
}
