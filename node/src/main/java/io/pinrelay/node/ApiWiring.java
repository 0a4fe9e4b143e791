package io.pinrelay.node;

import io.pinrelay.admin.AdminApi;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.frame.ApiRouter;
import io.pinrelay.admin.frame.Guard;
import io.pinrelay.admin.users.LoginRoutes;
import io.pinrelay.core.account.AuditLog;
import io.pinrelay.core.account.Logins;
import io.pinrelay.session.user.AuditTable;
import io.pinrelay.session.user.Bearers;
import io.pinrelay.session.user.KeyRing;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** From the services to all that a node answers over HTTP, but for the device API. */
final class ApiWiring {
    private ApiWiring() {}

    static Function<Vertx, Handler<HttpServerRequest>> http(Services services) {
        Settings settings = services.node().settings();
        InstantSource clock = services.node().clock();
        Logins logins =
                new Bearers(services.database(), services.sessions().sessions().gatekeeper(), clock);
        AuditLog audit = new AuditTable(services.database(), clock);
        Guard guard = new Guard(
                logins, settings.proxies(), settings.cluster().publicPorts().get(1));

        List<Routes> routes = new ArrayList<>();
        routes.add(new LoginRoutes(logins, new KeyRing(services.database(), clock)));
        routes.addAll(AccountWiring.routes(services));
        routes.addAll(OperationsWiring.routes(services));
        return new AdminApi(
                services.ready(), () -> new ApiRouter(services.node().vertx(), routes, guard, audit))::handler;
    }
}
