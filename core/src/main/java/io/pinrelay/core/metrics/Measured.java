package io.pinrelay.core.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Future;

/**
 * A part of a node that has figures for Prometheus. It counts in plain fields, and meets Micrometer only at the first
 * scrape, so a node that nobody scrapes never loads that.
 */
public interface Measured {
    /** Registers its meters, which any thread may then read. Called once. */
    void bindTo(MeterRegistry registry);

    /** Called before each scrape, for figures that have to be fetched. The scrape goes on if this fails or is slow. */
    default Future<?> refresh() {
        return Future.succeededFuture();
    }
}
