package io.pinrelay.node;

import io.pinrelay.admin.AdminApi;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Function;

/** From the services to all that a node answers over HTTP, but for the device API. */
final class ApiWiring {
    private ApiWiring() {}

    static Function<Vertx, Handler<HttpServerRequest>> http(Services services) {
        return new AdminApi(services.ready())::router;
    }
}
