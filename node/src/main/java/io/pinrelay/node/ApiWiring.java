package io.pinrelay.node;

import io.netty.util.NetUtil;
import io.pinrelay.admin.AdminApi;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.frame.ApiRouter;
import io.pinrelay.admin.frame.Detour;
import io.pinrelay.admin.frame.Guard;
import io.pinrelay.admin.users.AuditRoutes;
import io.pinrelay.admin.users.LoginRoutes;
import io.pinrelay.admin.users.SelfRoutes;
import io.pinrelay.admin.users.SiteRoutes;
import io.pinrelay.admin.users.UserRoutes;
import io.pinrelay.admin.users.UserViews;
import io.pinrelay.core.account.AuditLog;
import io.pinrelay.core.account.Logins;
import io.pinrelay.core.account.RefusedLogins;
import io.pinrelay.core.account.UserChanges;
import io.pinrelay.core.account.UserDirectory;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.user.AuditTable;
import io.pinrelay.session.user.KeyRing;
import io.pinrelay.session.user.Recovery;
import io.pinrelay.session.user.Registrar;
import io.pinrelay.session.user.UserList;
import io.pinrelay.web.WebApp;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** From the services to all that a node answers over HTTP, but for the device API. */
final class ApiWiring {
    private ApiWiring() {}

    static Function<Vertx, Handler<HttpServerRequest>> http(Services services) {
        Settings settings = services.node().settings();
        InstantSource clock = services.node().clock();
        Sessions sessions = services.sessions().sessions();
        Logins logins = sessions.logins().through(services.database());
        AuditLog audit = new AuditTable(services.database(), clock);
        RefusedLogins refused = sessions.refusedLogins();
        Guard guard = new Guard(
                logins,
                refused,
                settings.proxies(),
                settings.cluster().publicPorts().get(1));

        List<Routes> routes = new ArrayList<>();
        routes.add(new LoginRoutes(logins, new KeyRing(services.database(), clock), refused));
        routes.addAll(userRoutes(services, audit));
        routes.addAll(AccountWiring.routes(services));
        routes.addAll(OperationsWiring.routes(services));
        AdminApi api = new AdminApi(
                services.ready(), () -> new ApiRouter(services.node().vertx(), routes, guard, audit));
        WebApp app = new WebApp(new Detour(guard)::sendsAway);
        return vertx -> app.before(vertx, api.handler(vertx));
    }

    private static List<Routes> userRoutes(Services services, AuditLog audit) {
        Assembly node = services.node();
        Sessions sessions = services.sessions().sessions();
        Recovery codes = sessions.recovery().through(services.database(), site(node.settings()));
        UserDirectory directory = new UserList(services.database());
        UserChanges changes = new Registrar(codes.users(), sessions.gatekeeper(), sessions.accounts());

        UserViews views = new UserViews(directory, OperationsWiring.whereabouts(services));
        return List.of(
                new SelfRoutes(directory, views, changes, codes),
                new UserRoutes(directory, views, changes, codes),
                new SiteRoutes(
                        node.settings().openRegistration(), services.jobs().sendsMail()),
                new AuditRoutes(audit));
    }

    /** Where users' browsers reach us, if the settings say. */
    private static @Nullable String site(Settings settings) {
        String host = settings.entryHost();
        int port = settings.cluster().publicPorts().get(1);
        return host == null || port == 0 ? null : "https://" + NetUtil.toSocketAddressString(host, port);
    }
}
