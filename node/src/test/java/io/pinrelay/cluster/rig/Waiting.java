package io.pinrelay.cluster.rig;

import static org.awaitility.Awaitility.await;

import io.pinrelay.node.process.Program;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Tries again while an assertion fails or a connection breaks, as a client would. */
public final class Waiting {
    private Waiting() {}

    public static void eventually(Runnable attempt) {
        // Otherwise an exception in any thread of the JVM would end the wait, though it is another test's.
        await().dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .atMost(Program.PATIENCE)
                .untilAsserted(() -> {
                    try {
                        attempt.run();
                    } catch (UncheckedIOException e) {
                        throw new AssertionError(e.getMessage(), e);
                    }
                });
    }

    public static <T> T firstSuccess(Supplier<T> attempt) {
        var result = new AtomicReference<T>();
        eventually(() -> result.set(attempt.get()));
        return result.get();
    }

    /** The time since a reading of {@link System#nanoTime}. */
    public static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
