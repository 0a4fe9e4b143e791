package io.pinrelay.core.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** Times one store's flushes to Postgres. Thread-safe. */
public final class Flushes implements Measured {
    private final String store;
    private final LongAdder done = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder failed = new LongAdder();

    public Flushes(String store) {
        this.store = store;
    }

    /** Starts the flush, and returns it. */
    public <T> Future<T> time(Supplier<Future<T>> flush) {
        long start = System.nanoTime();
        return flush.get().onComplete(ended -> {
            if (ended.succeeded()) {
                nanos.add(System.nanoTime() - start);
                done.increment();
            } else {
                failed.increment();
            }
        });
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        FunctionTimer.builder(
                        "pinrelay.flush", this, own -> own.done.sum(), own -> own.nanos.sum(), TimeUnit.NANOSECONDS)
                .description("Flushes that Postgres has taken, and their time")
                .tag("store", store)
                .register(registry);
        FunctionCounter.builder("pinrelay.flush.failures", failed, LongAdder::sum)
                .description("Flushes that failed, and will be tried again")
                .tag("store", store)
                .register(registry);
    }
}
