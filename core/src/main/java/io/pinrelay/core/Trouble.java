package io.pinrelay.core;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A fault that may repeat many times a second. It is logged at most once a minute, with a count. Thread-safe. */
public final class Trouble {
    private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

    private final Logger log;
    private final String what;
    private long quietUntil = System.nanoTime();
    private long count;

    public Trouble(Class<?> source, String what) {
        this.log = LoggerFactory.getLogger(source);
        this.what = what;
    }

    public void report(Throwable cause) {
        // A fault that has no stack trace was foreseen, and its message says it all.
        report(cause.getStackTrace().length == 0 ? String.valueOf(cause.getMessage()) : cause.toString());
        log.debug(what, cause);
    }

    public synchronized void report(String detail) {
        count++;
        if (System.nanoTime() - quietUntil >= 0) {
            quietUntil = System.nanoTime() + QUIET_NANOS;
            log.warn("{}: {} ({} so far)", what, detail, count);
        }
    }
}
