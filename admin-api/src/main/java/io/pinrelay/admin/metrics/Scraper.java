package io.pinrelay.admin.metrics;

import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.pinrelay.core.metrics.Measured;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A node's figures in Prometheus' text format. It is made for the first scrape, which is what loads Micrometer. */
final class Scraper {
    /** Version 0.0.4, which every scraper reads. */
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    /** Well within Prometheus' own 10 s, so that a frozen Postgres or a stuck loop costs only its own figures. */
    private static final int PATIENCE_SECONDS = 2;

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Vertx vertx;
    private final List<Measured> parts;
    private Future<String> last = Future.succeededFuture();

    /** Blocks. */
    Scraper(Vertx vertx, List<Measured> parts) {
        this.vertx = vertx;
        this.parts = parts;
        // Prometheus keeps the ending "count" for summaries, and the JVM's binders have gauges with it.
        registry.config().meterFilter(MeterFilter.deny(meter -> meter.getName().endsWith(".count")));
        parts.forEach(part -> part.bindTo(registry));
        new JvmBasics().bindTo(registry);
    }

    /** Those who ask while a scrape is under way share it. */
    synchronized Future<String> scrape() {
        if (last.isComplete()) {
            last = Future.join(parts.stream().map(Scraper::refresh).toList())
                    .transform(refreshed -> vertx.executeBlocking(() -> registry.scrape(CONTENT_TYPE), false));
        }
        return last;
    }

    private static Future<?> refresh(Measured part) {
        return part.refresh().timeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
}
