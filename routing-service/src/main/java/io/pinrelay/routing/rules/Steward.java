package io.pinrelay.routing.rules;

import java.util.List;
import java.util.Set;
import java.util.UUID;

/** One node's part in the cluster: it keeps the lease, and decides when to serve, to stop and to come back. */
public final class Steward {
    /** How often {@link #tick} is due. */
    public static final long TICK_MILLIS = 200;

    /** How long a node holds on to accounts that others could serve better. */
    private static final long YIELD_AFTER_MILLIS = 30_000;

    /** Peers that have had Postgres for less may only have been the first to find it back. */
    private static final long PEERS_AHEAD_MILLIS = 20_000;

    private static final long CHORES_MILLIS = 2_000;

    public enum Standing {
        SERVING,
        /** It may be taken over without hearing of it. The lease may still stand. */
        FENCED,
        /** The lease is void, or given up. */
        OUT,
        DISPLACED
    }

    private final Duties duties;
    private final View view;
    private final Balance balance;
    private final Watch watch;
    private final Spreading spreading;
    private final Spell outsideLargestGroup = new Spell();
    private final Spell peersHavePostgres = new Spell();

    private Standing standing = Standing.SERVING;
    private Lease lease;
    private boolean open;
    private boolean stopping;
    private boolean draining;
    private boolean asking;
    private boolean hurried;
    private long askedAt;
    private long renewedAt;
    private long choresAt;

    /** Starts from the reading that came with taking the lease. */
    public Steward(UUID self, Duties duties, long now, List<NodeRecord> reading) {
        this.duties = duties;
        view = new View(self, now, reading);
        balance = new Balance(self);
        watch = new Watch(view, duties);
        spreading = new Spreading(view, balance);
        lease = view.self().lease();
        askedAt = now;
        renewedAt = now;
        choresAt = now;
    }

    public View view() {
        return view;
    }

    public Balance balance() {
        return balance;
    }

    public Lease lease() {
        return lease;
    }

    public Standing standing() {
        return standing;
    }

    public boolean isServing() {
        return standing == Standing.SERVING;
    }

    public boolean isReady() {
        return isServing() && !draining;
    }

    /** Its peers have Postgres, and miss it there. */
    public boolean isAloneWithoutPostgres(long now) {
        return peersHavePostgres.holds(now);
    }

    /** The node's ports are open, so it may be given accounts. */
    public void open() {
        open = true;
        hurry();
    }

    public boolean isDraining() {
        return draining;
    }

    /** The node is about to stop. Unlike a drain that an operator has asked for, this one cannot be called off. */
    public void startDraining() {
        stopping = true;
        draining = true;
    }

    /** Has Postgres read at the next tick, because somebody waits for news. */
    public void hurry() {
        hurried = true;
    }

    public void tick(long now, Set<UUID> members) {
        view.see(now, members);
        if (holdsLease()) {
            fenceOrYield(now);
        }
        if (standing != Standing.DISPLACED && !asking && (hurried || now - askedAt >= Lease.RENEWAL_MILLIS)) {
            ask(now);
            if (holdsLease()) {
                duties.renew(lease, open, members);
            } else {
                duties.read();
            }
        }
    }

    /** The answer to a renewal or a read. */
    public void onReading(long now, List<NodeRecord> reading) {
        asking = false;
        view.read(askedAt, reading);
        NodeRecord self = view.self();
        boolean leaseStands = !self.isDown() && self.lease().equals(lease);
        if (self.lease().incarnation() != lease.incarnation()
                || (!leaseStands && !self.identity().isClustered())) {
            stopServing(Standing.DISPLACED);
            duties.displaced();
        } else if (!holdsLease()) {
            watch.tellTheCutOff();
            comeBack(now, leaseStands);
        } else if (!leaseStands) {
            stopServing(Standing.OUT);
            hurry();
        } else {
            renewed(now);
        }
    }

    public void onRejoined(long now, List<NodeRecord> reading) {
        asking = false;
        view.read(askedAt, reading);
        lease = view.self().lease();
        standing = Standing.SERVING;
        renewedAt = askedAt;
        outsideLargestGroup.end();
        peersHavePostgres.end();
        hurry();
        fenceOrYield(now);
    }

    /** A renewal, a read or a rejoin has failed. */
    public void onFailure() {
        asking = false;
        hurried = false;
        view.failedToRead();
    }

    /** A peer that has Postgres finds this lease there, run out. */
    public void onMissed(long now, Lease stored) {
        if (!stored.node().equals(lease.node()) || stored.incarnation() != lease.incarnation()) {
            return;
        }
        if (holdsLease() && stored.term() > lease.term()) {
            stopServing(Standing.OUT);
        } else if (holdsLease()) {
            peersHavePostgres.confirm(now);
        } else if (stored.equals(lease)) {
            duties.tellYielded(lease);
        }
    }

    /** A peer has given this lease up, and cannot tell Postgres. */
    public void onYielded(Lease given) {
        duties.voidLease(given);
    }

    private void fenceOrYield(long now) {
        long silence = now - renewedAt;
        Set<UUID> roster = view.self().roster();
        if (silence >= YIELD_AFTER_MILLIS && peersHavePostgres.hasLasted(now, PEERS_AHEAD_MILLIS)) {
            stopServing(Standing.OUT);
        } else if (silence >= Lease.MILLIS - TICK_MILLIS && 2 * view.count(roster) <= roster.size()) {
            stopServing(Standing.FENCED);
        } else {
            standing = Standing.SERVING;
        }
    }

    private void renewed(long now) {
        renewedAt = askedAt;
        peersHavePostgres.end();
        fenceOrYield(now);
        if (!view.self().identity().isClustered() || !view.hasPostgres(now)) {
            return;
        }
        draining = stopping || view.self().state() == NodeState.DRAINING;
        watch.takeOverTheDead(now);
        watch.tellTheCutOff();

        List<UUID> largest = Groups.largest(view.nodes());
        if (draining ? view.members().containsAll(largest) : largest.contains(lease.node())) {
            outsideLargestGroup.end();
        } else {
            outsideLargestGroup.confirm(now);
        }
        if (outsideLargestGroup.hasLasted(now, YIELD_AFTER_MILLIS)) {
            stopServing(Standing.OUT);
            hurry();
        } else if (open && now - choresAt >= CHORES_MILLIS) {
            choresAt = now;
            doChores(now, largest.indexOf(lease.node()) == 0);
        }
    }

    private void doChores(long now, boolean leads) {
        if (leads) {
            duties.placeOrphans();
        }
        if (view.self().state() == NodeState.DRAINING) {
            duties.drain();
        } else if (!draining) {
            spreading.step(now, duties);
        }
    }

    /** The old lease must be void first: then no late word about it can harm the new one. */
    private void comeBack(long now, boolean leaseStands) {
        if (leaseStands) {
            duties.voidLease(lease);
        } else if (view.members().containsAll(Groups.largest(view.nodes()))) {
            ask(now);
            duties.rejoin(lease, draining ? NodeState.DRAINING : NodeState.UP);
        }
    }

    private void stopServing(Standing next) {
        boolean served = isServing();
        standing = next;
        if (served) {
            duties.forgetAll();
        }
    }

    private boolean holdsLease() {
        return standing == Standing.SERVING || standing == Standing.FENCED;
    }

    private void ask(long now) {
        asking = true;
        hurried = false;
        askedAt = now;
    }
}
