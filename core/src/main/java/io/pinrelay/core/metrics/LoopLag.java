package io.pinrelay.core.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Finds how long work waits for each event loop, by timers that note how late they are. They start with the first scrape. */
public final class LoopLag implements Measured {
    private static final int EVERY_MILLIS = 100;
    private static final List<Integer> BUCKET_MILLIS = List.of(2, 5, 10, 25, 100, 250, 1_000, 5_000);

    private final List<Context> loops;

    /** The timers end with the verticles that these contexts belong to. */
    public LoopLag(List<Context> loops) {
        this.loops = loops;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (int i = 0; i < loops.size(); i++) {
            Timer lag = Timer.builder("pinrelay.event.loop.lag")
                    .description("How late a timer on the event loop fires")
                    .tag("loop", Integer.toString(i))
                    .serviceLevelObjectives(
                            BUCKET_MILLIS.stream().map(Duration::ofMillis).toArray(Duration[]::new))
                    .register(registry);
            Context loop = loops.get(i);
            loop.runOnContext(there -> probe(loop.owner(), lag));
        }
    }

    private static void probe(Vertx vertx, Timer lag) {
        long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(EVERY_MILLIS);
        vertx.setTimer(EVERY_MILLIS, fired -> {
            lag.record(Math.max(0, System.nanoTime() - due), TimeUnit.NANOSECONDS);
            probe(vertx, lag);
        });
    }
}
