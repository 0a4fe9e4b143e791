package io.pinrelay.routing.homes;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.placement.Deputies;
import io.pinrelay.core.placement.Inquiries;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Router;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.mesh.Mesh;
import io.pinrelay.routing.rules.Duties;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.NodeState;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.NodeTable;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.AsyncResult;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The shell around the {@link Steward}: it feeds it the time and the news, and does what it decides. */
public final class Keeper implements Duties {
    /** With the closing of the tunnels, this leaves the node five of its twenty seconds to spool and exit. */
    private static final long DRAIN_MILLIS = 10_000;

    private final Context context;
    private final NodeIdentity self;
    private final NodeTable nodes;
    private final Promise<Void> displaced;
    private final Steward steward;
    private final Pulse pulse;
    private final Peers peers;
    private final Directory directory;
    private final Claims claims;
    private final Mover mover;
    private final Drain drain;
    private final Relocations relocations;
    private final Switchboard switchboard;
    private final Deputation deputation;
    private final Router router;
    private final Logbook logbook = new Logbook();
    private final Chore orphans = new Chore("Cannot place the accounts of a node that is down");
    private final Chore moves = new Chore("Cannot hand accounts over");
    private final Trouble trouble = new Trouble(Keeper.class, "Cannot change a lease");

    private volatile @Nullable Tenants tenants;
    private volatile boolean ready;
    private volatile boolean hasPostgres = true;
    private Future<Void> forgotten = Future.succeededFuture();
    private int connections;
    private long timer;
    private boolean stopped;

    /** Starts from the reading that came with taking the lease. */
    public Keeper(
            Context context,
            NodeIdentity self,
            List<NodeRecord> reading,
            NodeTable nodes,
            PlacementTable placements,
            @Nullable Mesh mesh,
            SharedCache cache,
            Promise<Void> displaced) {
        this.context = context;
        this.self = self;
        this.nodes = nodes;
        this.displaced = displaced;
        steward = new Steward(self.id(), this, Pulse.now(), reading);
        pulse = new Pulse(context, steward);
        peers = new Peers(self.id(), mesh);
        directory = new Directory(context, steward, placements, peers, cache);
        claims = new Claims(context, self, steward, placements);
        mover = new Mover(steward, pulse, placements, directory, claims, this::tenants);
        drain = new Drain(steward, pulse, placements, mover, this::tenants);
        switchboard = new Switchboard(steward, pulse, peers);
        deputation = new Deputation(steward, pulse, peers, this::tenants);
        relocations = new Relocations(steward, pulse, placements, directory, mover, peers);
        router = self.isClustered()
                ? new Locator(
                        steward,
                        pulse,
                        directory,
                        claims,
                        new Draws(steward, placements, directory, claims, peers),
                        peers)
                : Router.ALONE;
    }

    /** Renewals begin first, since a join may take longer than a lease. */
    public Future<Void> start() {
        timer = context.owner().setPeriodic(Steward.TICK_MILLIS, due -> tick());
        Mailroom mailroom = new Mailroom(steward, directory, mover, switchboard, deputation, this::tenants);
        return peers.join(steward.view().nodes(), mailroom::hear);
    }

    /** If Postgres is away, the lease just runs out. */
    public Future<Void> stop() {
        stopped = true;
        ready = false;
        context.owner().cancelTimer(timer);
        drain.abandon();
        return Future.join(nodes.release(steward.lease()).otherwiseEmpty(), peers.leave())
                .mapEmpty();
    }

    public Placement placement() {
        return claims;
    }

    public Router router() {
        return router;
    }

    public Deputies deputies() {
        return deputation;
    }

    public Relocations relocations() {
        return relocations;
    }

    public Inquiries inquiries() {
        return switchboard;
    }

    public Measured lookups() {
        return directory.lookups();
    }

    /** Any thread may call it. */
    public void serve(Tenants open) {
        tenants = open;
        ready = true;
        context.runOnContext(_ -> {
            steward.open();
            tick();
        });
    }

    public boolean isReady() {
        return ready;
    }

    public boolean hasPostgres() {
        return hasPostgres;
    }

    public Future<Void> drainToStop() {
        steward.startDraining();
        ready = false;
        if (!self.isClustered() || tenants == null) {
            return Future.succeededFuture();
        }
        // A reading that was under way may predate the mark, and with it a peer that has just become ready.
        Future<Void> handed = steward.view().hasPostgres(Pulse.now())
                ? nodes.markDraining(steward.lease())
                        .compose(marked -> pulse.next())
                        .compose(read -> drain.hasSomewhereToGo() ? Future.succeededFuture() : pulse.next())
                        .compose(read -> drain.run())
                : Future.succeededFuture();
        return handed.timeout(DRAIN_MILLIS, MILLISECONDS)
                .onFailure(logbook::drainFailed)
                .transform(ended -> {
                    drain.abandon();
                    return drain.closeTunnels();
                })
                .otherwiseEmpty();
    }

    @Override
    public void renew(Lease lease, boolean open, Set<UUID> sees) {
        if (tenants != null) {
            // For the next renewal: this one must not wait for a busy event loop.
            tenants.connections().onSuccess(count -> connections = count);
        }
        nodes.renew(lease, open, sees, connections).onComplete(reading -> feed(reading, steward::onReading));
    }

    @Override
    public void read() {
        nodes.read().onComplete(reading -> feed(reading, steward::onReading));
    }

    @Override
    public void rejoin(Lease voided, NodeState state) {
        forgotten
                .compose(all -> nodes.rejoin(self, voided, state))
                .onComplete(reading -> feed(reading, steward::onRejoined));
    }

    @Override
    public void forgetAll() {
        claims.forgetAll();
        if (tenants != null) {
            forgotten = tenants.forgetAll().otherwiseEmpty();
        }
    }

    @Override
    public void takeOver(NodeRecord node) {
        nodes.takeOver(node).onFailure(trouble::report).onSuccess(voided -> {
            if (voided) {
                logbook.tookOver(node.identity().name());
            }
            steward.hurry();
        });
    }

    @Override
    public void voidLease(Lease lease) {
        forgotten.compose(all -> nodes.voidLease(lease)).onFailure(trouble::report);
    }

    @Override
    public void tellMissed(Lease lease) {
        peers.tellMissed(lease);
    }

    @Override
    public void tellYielded(Lease lease) {
        forgotten.onSuccess(all -> peers.tellYielded(lease));
    }

    @Override
    public void placeOrphans() {
        orphans.run(directory::placeOrphans);
    }

    @Override
    public void shed(Set<String> regions, Set<String> anchors, int limit) {
        moves.run(() -> mover.shed(regions, anchors, limit));
    }

    @Override
    public void drain() {
        moves.run(() -> drain.run()
                .compose(done -> drain.hasSomewhereToGo() ? drain.closeTunnelsOnce() : Future.succeededFuture()));
    }

    @Override
    public void displaced() {
        displaced.tryComplete();
    }

    private void tick() {
        if (!stopped) {
            steward.tick(Pulse.now(), peers.members());
            noteStanding();
        }
    }

    private void feed(AsyncResult<List<NodeRecord>> reading, BiConsumer<Long, List<NodeRecord>> event) {
        if (stopped) {
            return;
        }
        if (reading.succeeded()) {
            event.accept(Pulse.now(), reading.result());
            peers.lookFor(reading.result());
        } else {
            steward.onFailure();
        }
        logbook.reading(reading);
        noteStanding();
        pulse.beat();
    }

    private void noteStanding() {
        ready = tenants != null && steward.isReady();
        hasPostgres = steward.view().hasPostgres(Pulse.now());
        deputation.noteStanding();
        logbook.standing(steward.standing());
        if (!steward.isDraining()) {
            drain.reset();
        }
    }

    private Tenants tenants() {
        return requireNonNull(tenants, "the node's ports are not open yet");
    }
}
