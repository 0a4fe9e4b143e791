package io.pinrelay.bench;

import io.pinrelay.node.Foundation;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;

/** The yardstick: one vertx-web route with a constant answer, on as many event loops as a node has. */
public final class BareRoute {
    private BareRoute() {}

    public static void main(String[] arguments) {
        Vertx vertx = Foundation.newVertx();
        for (int loop = 0; loop < Runtime.getRuntime().availableProcessors(); loop++) {
            vertx.deployVerticle(context -> {
                        Router router = Router.router(vertx);
                        router.get("/pin").handler(request -> request.end("21.5"));
                        return vertx.createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
                                .requestHandler(router)
                                .listen(Integer.parseInt(arguments[0]), "127.0.0.1");
                    })
                    .await();
        }
        System.out.println("ready");
    }
}
