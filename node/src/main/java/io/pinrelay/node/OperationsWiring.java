package io.pinrelay.node;

import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.cluster.ClusterRoutes;
import io.pinrelay.admin.cluster.ConnectionRoutes;
import io.pinrelay.admin.cluster.JobRoutes;
import io.pinrelay.admin.metrics.JobBacklog;
import io.pinrelay.admin.metrics.MetricsRoutes;
import io.pinrelay.core.account.Census;
import io.pinrelay.core.account.UserDirectory;
import io.pinrelay.core.jobs.JobQueues;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.placement.Whereabouts;
import io.pinrelay.job.store.Queues;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.ShardCensus;
import io.pinrelay.session.ShardMeters;
import io.pinrelay.session.user.UserList;
import java.util.List;

/** From the services to the routes that operate the cluster. */
final class OperationsWiring {
    private OperationsWiring() {}

    static List<Routes> routes(Services services) {
        Assembly node = services.node();
        Sessions sessions = services.sessions().sessions();
        UserDirectory users = new UserList(services.database());
        JobQueues queues = new Queues(services.database(), node.clock());
        Census census = new ShardCensus(sessions.shards(), services.routing().inquiries());
        List<Measured> measured = List.of(
                services.routing(),
                services.telemetry(),
                services.jobs(),
                services.sessions(),
                new ShardMeters(sessions.shards()),
                new JobBacklog(queues, node.clock()));
        return List.of(
                new ClusterRoutes(services.routing().helm(services.database()), users),
                new ConnectionRoutes(sessions.accounts(), users, census, sessions.refusedLogins()),
                new JobRoutes(queues, users),
                new MetricsRoutes(node.vertx(), measured));
    }

    static Whereabouts whereabouts(Services services) {
        return services.routing().helm(services.database());
    }
}
