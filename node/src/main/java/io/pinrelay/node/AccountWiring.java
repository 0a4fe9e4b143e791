package io.pinrelay.node;

import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.own.OwnRoutes;
import java.util.List;

/** From the services to the routes for a user's own things. */
final class AccountWiring {
    private AccountWiring() {}

    static List<Routes> routes(Services services) {
        return OwnRoutes.of(
                services.sessions().sessions().accounts(), services.jobs().notifier());
    }
}
