package io.pinrelay.node;

import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.placement.Whereabouts;
import java.util.List;

/** From the services to the routes that operate the cluster. */
final class OperationsWiring {
    private OperationsWiring() {}

    static List<Routes> routes(Services services) {
        return List.of();
    }

    static Whereabouts whereabouts(Services services) {
        return services.routing().helm(services.database());
    }
}
