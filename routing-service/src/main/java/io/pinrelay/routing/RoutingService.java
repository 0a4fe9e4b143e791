package io.pinrelay.routing;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.Hop;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.placement.Deputies;
import io.pinrelay.core.placement.Inquiries;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Router;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.storage.Database;
import io.pinrelay.routing.homes.Keeper;
import io.pinrelay.routing.mesh.Mesh;
import io.pinrelay.routing.store.NodeTable;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import org.jspecify.annotations.Nullable;

/** Holds this node's lease from start to stop, and knows every account's home. Any thread may call it once started. */
public final class RoutingService extends VerticleBase implements Measured {
    private final NodeTable nodes;
    private final PlacementTable placements;
    private final NodeIdentity self;
    private final @Nullable Mesh mesh;
    private final SharedCache cache;
    private final Promise<Void> displaced = Promise.promise();
    private volatile @Nullable Keeper keeper;

    /**
     * @param leases a pool of its own, so that renewals never queue behind look-ups
     * @param mesh null for a single node, which has no cluster address and is every account's home
     */
    public RoutingService(
            Database leases, Database placements, NodeIdentity self, @Nullable Mesh mesh, SharedCache cache) {
        if (self.isClustered() == (mesh == null)) {
            throw new IllegalArgumentException("a mesh and a cluster address go together");
        }
        this.nodes = new NodeTable(leases);
        this.placements = new PlacementTable(placements);
        this.self = self;
        this.mesh = mesh;
        this.cache = cache;
    }

    @Override
    public Future<?> start() {
        return nodes.take(self).compose(reading -> {
            Keeper started = new Keeper(context, self, reading, nodes, placements, mesh, cache, displaced);
            keeper = started;
            return started.start().recover(cause -> started.stop().transform(stopped -> Future.failedFuture(cause)));
        });
    }

    @Override
    public Future<?> stop() {
        return keeper().stop();
    }

    public Placement placement() {
        return keeper().placement();
    }

    public Router router() {
        return keeper().router();
    }

    public Deputies deputies() {
        return keeper().deputies();
    }

    public Inquiries inquiries() {
        return keeper().inquiries();
    }

    /** For admins, whose queries go to a pool of their own. */
    public Helm helm(Database database) {
        return new Helm(database, self, keeper().relocations());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        keeper().lookups().bindTo(registry);
        Gauge.builder("pinrelay.ready", () -> isReady() ? 1 : 0)
                .description("Whether the node wants new clients, as /readyz tells")
                .register(registry);
        Gauge.builder("pinrelay.postgres.up", () -> keeper().hasPostgres() ? 1 : 0)
                .description("Whether Postgres answers the node's renewals of its lease")
                .register(registry);
        Gauge.builder(
                        "pinrelay.cluster.members",
                        () -> mesh == null ? 1 : mesh.members().size())
                .description("The nodes that this one sees, itself included")
                .register(registry);
    }

    /** To be called once the node's ports are open. Only from then on is it given accounts. */
    public void serve(Tenants tenants) {
        keeper().serve(tenants);
    }

    /** False until {@link #serve}, and while the node drains, is fenced or has yielded. */
    public boolean isReady() {
        return keeper().isReady();
    }

    /** Hands the accounts to other nodes before a stop. It never fails, and gives up after 15 s. */
    public Future<Void> drain() {
        return Hop.to(context, keeper()::drainToStop);
    }

    /** Completes if another process has taken this node's place for good. This one must then stop serving. */
    public Future<Void> displaced() {
        return displaced.future();
    }

    private Keeper keeper() {
        return requireNonNull(keeper, "not started");
    }
}
