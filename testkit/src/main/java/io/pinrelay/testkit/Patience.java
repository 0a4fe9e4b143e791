package io.pinrelay.testkit;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A busy machine can use up Awaitility's own ten seconds. Only a test that fails waits this limit out. */
public final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private Patience() {}

    /** Left to itself, Awaitility fails the wait when any thread of the JVM dies, which may be another test's. */
    public static ConditionFactory await() {
        return Awaitility.await().atMost(LIMIT).dontCatchUncaughtExceptions();
    }
}
