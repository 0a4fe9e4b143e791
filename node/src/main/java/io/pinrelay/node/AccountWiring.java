package io.pinrelay.node;

import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.own.AddressRoutes;
import io.pinrelay.admin.own.OwnRoutes;
import java.util.ArrayList;
import java.util.List;

/** From the services to the routes for a user's own things. */
final class AccountWiring {
    private AccountWiring() {}

    static List<Routes> routes(Services services) {
        Settings settings = services.node().settings();
        List<Integer> ports = settings.cluster().publicPorts();
        List<Routes> routes = new ArrayList<>(OwnRoutes.of(
                services.sessions().sessions().accounts(), services.jobs().notifier()));
        routes.add(new AddressRoutes(settings.entryHost(), ports.get(0), ports.get(1)));
        return routes;
    }
}
