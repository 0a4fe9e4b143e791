package io.pinrelay.web;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the app's page at {@code /} and its files below {@code /app/}. They are read at the first request. Thread-safe. */
public final class WebApp {
    private static final Logger LOG = LoggerFactory.getLogger(WebApp.class);

    private final Predicate<HttpServerRequest> sentAway;
    private volatile @Nullable Site site;

    /** @param sentAway answers a request for the page itself if its connection is not private, and tells whether it did */
    public WebApp(Predicate<HttpServerRequest> sentAway) {
        this.sentAway = sentAway;
    }

    /** Serves the app's paths, and passes all others on. */
    public Handler<HttpServerRequest> before(Vertx vertx, Handler<HttpServerRequest> next) {
        return request -> {
            String path = String.valueOf(request.path());
            boolean reads = HttpMethod.GET.equals(request.method()) || HttpMethod.HEAD.equals(request.method());
            if (reads && path.startsWith(Site.FILES)) {
                serve(vertx, request, path);
            } else if (!reads || !path.equals(Site.PAGE)) {
                next.handle(request);
            } else if (!sentAway.test(request)) {
                serve(vertx, request, path);
            }
        };
    }

    private void serve(Vertx vertx, HttpServerRequest request, String path) {
        Site loaded = site;
        Future<Site> ready = loaded != null ? Future.succeededFuture(loaded) : vertx.executeBlocking(this::load);
        ready.onComplete(
                files -> files.find(path)
                        .ifPresentOrElse(
                                file -> file.send(request, files.policy()), () -> refuse(request, 404, "not found")),
                cause -> {
                    LOG.error("The app's files cannot be read", cause);
                    refuse(request, 500, "the app's files cannot be read");
                });
    }

    private synchronized Site load() throws IOException {
        if (site == null) {
            site = Site.of(ClassPath.folder("io/pinrelay/web/app"));
        }
        return site;
    }

    private static void refuse(HttpServerRequest request, int status, String text) {
        request.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .end(text + "\n");
    }
}
