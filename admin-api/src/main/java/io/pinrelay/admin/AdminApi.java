package io.pinrelay.admin;

import io.pinrelay.admin.frame.ApiRouter;
import io.pinrelay.admin.frame.Once;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;

/** What a node answers over HTTP: the probes and the web API, which is set up when its first request comes. */
public final class AdminApi {
    private final BooleanSupplier ready;
    private final Once<ApiRouter> api;

    /** @param ready whether the node wants new clients; any thread may ask */
    public AdminApi(BooleanSupplier ready, Callable<ApiRouter> api) {
        this.ready = ready;
        this.api = new Once<>(api);
    }

    public Handler<HttpServerRequest> handler(Vertx vertx) {
        Router probes = probes(vertx);
        return request -> {
            String path = String.valueOf(request.path());
            if (path.startsWith("/api/") || path.equals("/metrics")) {
                request.pause();
                api.get(vertx).onComplete(router -> router.handle(request), cause -> ApiRouter.fail(request, cause));
            } else {
                probes.handle(request);
            }
        };
    }

    private Router probes(Vertx vertx) {
        Router router = Router.router(vertx);
        probe(router, "/healthz").handler(request -> answer(request, 200, "ok"));
        probe(router, "/readyz").handler(this::readiness);
        // Without a handler of its own, each malformed request would be logged with a stack trace.
        router.errorHandler(400, request -> answer(request, 400, "bad request"));
        router.errorHandler(404, request -> answer(request, 404, "not found"));
        return router;
    }

    private static Route probe(Router router, String path) {
        return router.route(path).method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private void readiness(RoutingContext request) {
        if (ready.getAsBoolean()) {
            answer(request, 200, "ready");
        } else {
            answer(request, 503, "not ready");
        }
    }

    private static void answer(RoutingContext request, int status, String text) {
        request.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .end(text + "\n");
    }
}
