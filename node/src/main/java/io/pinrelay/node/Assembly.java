package io.pinrelay.node;

import io.pinrelay.core.storage.Database;
import io.vertx.core.Deployable;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;

/** A process that is being put together: what its services stand on, and the order in which they will stop. */
record Assembly(Settings settings, Foundation foundation, InstantSource clock, Teardown teardown) {
    Vertx vertx() {
        return foundation.vertx();
    }

    /** A new pool. */
    Database database(int connections, Duration timeout) {
        return foundation.database(connections, timeout);
    }

    /** Blocks until the service has started. */
    <T extends Deployable> T deploy(String name, int secondsToStop, T service) {
        String deployment = vertx().deployVerticle(service).await();
        teardown.add(name, secondsToStop, () -> vertx().undeploy(deployment));
        return service;
    }
}
