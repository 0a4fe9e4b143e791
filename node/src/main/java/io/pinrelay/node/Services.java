package io.pinrelay.node;

import io.pinrelay.core.storage.Database;
import io.pinrelay.job.JobService;
import io.pinrelay.routing.RoutingService;
import io.pinrelay.session.SessionService;
import io.pinrelay.telemetry.TelemetryService;
import java.util.function.BooleanSupplier;

/**
 * A node's services once they have started, for the web API to be wired to.
 *
 * @param database a pool for the web API, so that its queries never hold up a login or an edit
 * @param ready whether the node wants new clients
 */
record Services(
        Assembly node,
        Database database,
        RoutingService routing,
        TelemetryService telemetry,
        JobService jobs,
        SessionService sessions,
        BooleanSupplier ready) {}
