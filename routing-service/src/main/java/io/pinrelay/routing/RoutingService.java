package io.pinrelay.routing;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.storage.Database;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds this node's lease from start to stop. The node is alone on its database, so it is every account's home. */
public final class RoutingService extends VerticleBase {
    private static final Logger log = LoggerFactory.getLogger(RoutingService.class);
    private static final long RENEWAL_MILLIS = Lease.TERM.toMillis() / 5;

    private final Database database;
    private final NodeIdentity self;
    private final Promise<Void> displaced = Promise.promise();
    private volatile @Nullable Lease lease;
    private boolean failing;
    private boolean stopped;

    public RoutingService(Database database, NodeIdentity self) {
        this.database = database;
        this.self = self;
    }

    @Override
    public Future<?> start() {
        return Lease.takeAlone(database, self).onSuccess(taken -> {
            lease = taken;
            renewLater();
        });
    }

    @Override
    public Future<?> stop() {
        stopped = true;
        // If this fails, the lease just runs out.
        return lease().release().otherwiseEmpty();
    }

    /** Available once the service has started. */
    public Placement placement() {
        return new LeasedPlacement(database, lease());
    }

    /** Completes if another node has taken the database over. This one must then stop serving. */
    public Future<Void> displaced() {
        return displaced.future();
    }

    private void renewLater() {
        vertx.setTimer(RENEWAL_MILLIS, timer -> lease().renew().onComplete(this::onRenewal));
    }

    private void onRenewal(AsyncResult<Boolean> renewal) {
        if (stopped) {
            return;
        }
        if (renewal.succeeded() && !renewal.result()) {
            displaced.complete();
            return;
        }
        if (renewal.failed() && !failing) {
            log.warn(
                    "Postgres does not answer, so edits are refused; relaying goes on: {}",
                    renewal.cause().getMessage());
        } else if (renewal.succeeded() && failing) {
            log.info("Postgres answers again");
        }
        failing = renewal.failed();
        renewLater();
    }

    private Lease lease() {
        return requireNonNull(lease, "not started");
    }
}
