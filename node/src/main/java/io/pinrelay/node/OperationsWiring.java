package io.pinrelay.node;

import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.placement.Whereabouts;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** From the services to the routes that operate the cluster. */
final class OperationsWiring {
    private OperationsWiring() {}

    static List<Routes> routes(Services services) {
        return List.of();
    }

    static Whereabouts whereabouts(Services services) {
        return accounts -> Future.succeededFuture(Map.of());
    }
}
