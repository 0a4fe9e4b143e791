package io.pinrelay.admin.metrics;

import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.metrics.Measured;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code GET /metrics}. Until it is first called, nothing of Micrometer is loaded. */
public final class MetricsRoutes implements Routes {
    private final Vertx vertx;
    private final List<Measured> parts;
    private @Nullable Future<Scraper> scraper;

    public MetricsRoutes(Vertx vertx, List<Measured> parts) {
        this.vertx = vertx;
        this.parts = parts;
    }

    @Override
    public List<String> parts() {
        return List.of("metrics.yaml");
    }

    @Override
    public void register(Operations on) {
        on.raw(
                "getMetrics",
                request -> scraper()
                        .compose(Scraper::scrape)
                        .compose(text -> request.response()
                                .putHeader(HttpHeaders.CONTENT_TYPE, Scraper.CONTENT_TYPE)
                                .end(text)));
    }

    private synchronized Future<Scraper> scraper() {
        if (scraper == null) {
            scraper = vertx.executeBlocking(() -> new Scraper(vertx, parts), false);
        }
        return scraper;
    }
}
