package io.pinrelay.telemetry.kafka;

import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;

/** A verticle that stays off the event loops: Kafka's clients block while they are made, and messages come by thousands. */
public abstract class OnOwnThread extends VerticleBase {
    /** Returns the deployment's id. */
    public final Future<String> deployOn(Vertx host) {
        DeploymentOptions options = new DeploymentOptions()
                .setThreadingModel(ThreadingModel.WORKER)
                .setWorkerPoolName("pinrelay-history-" + getClass().getSimpleName())
                .setWorkerPoolSize(1);
        return host.deployVerticle(this, options);
    }
}
