package io.pinrelay.routing.homes;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.pinrelay.core.placement.Tenants;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Empties this node. Postgres must have it as draining first: a move checks its target there, so two nodes that drain
 * at once cannot hand accounts to each other.
 */
final class Drain {
    /** Accounts in memory have clients that all reconnect, so they leave in about this many steps. */
    private static final int STEPS = 30;

    private static final long PAUSE_MILLIS = 100;

    /** A peer that has just started is slow at its first logins, so a few accounts go ahead of the rest. */
    private static final long SCOUT_MILLIS = 750;

    private static final int BULK = 2_000;
    private static final long CLOSING_MILLIS = 5_000;

    private final Steward steward;
    private final Pulse pulse;
    private final PlacementTable table;
    private final Mover mover;
    private final Supplier<Tenants> tenants;
    private Future<Void> run = Future.succeededFuture();
    private boolean tunnelsClosed;
    private boolean abandoned;

    Drain(Steward steward, Pulse pulse, PlacementTable table, Mover mover, Supplier<Tenants> tenants) {
        this.steward = steward;
        this.pulse = pulse;
        this.table = table;
        this.mover = mover;
        this.tenants = tenants;
    }

    /** Completes when no account is left, or there is nowhere to go. Joins a run that is under way. */
    Future<Void> run() {
        if (run.isComplete()) {
            run = round();
        }
        return run;
    }

    /** Starts no further batch. */
    void abandon() {
        abandoned = true;
    }

    /** The node takes accounts again, so a later drain starts afresh. */
    void reset() {
        tunnelsClosed = false;
    }

    /** Only the first call closes any: a drained node that stays up goes on passing new clients through. */
    Future<Void> closeTunnelsOnce() {
        return tunnelsClosed ? Future.succeededFuture() : closeTunnels();
    }

    Future<Void> closeTunnels() {
        tunnelsClosed = true;
        return tenants.get().closeTunnels().timeout(CLOSING_MILLIS, MILLISECONDS);
    }

    boolean hasSomewhereToGo() {
        return !abandoned
                && steward.isDraining()
                && steward.isServing()
                && steward.view().hasPostgres(Pulse.now())
                && !steward.view().otherCandidates().isEmpty();
    }

    /** Rounds repeat, since a peer may have sent an account just before this node began to drain. */
    private Future<Void> round() {
        if (!hasSomewhereToGo()) {
            return Future.succeededFuture();
        }
        return table.accounts(steward.lease())
                .compose(placed -> placed.isEmpty()
                        ? Future.succeededFuture()
                        : tenants.get()
                                .accounts()
                                .compose(inMemory -> handOver(placed, new HashSet<>(inMemory)))
                                .compose(handed -> pulse.pause(PAUSE_MILLIS))
                                .compose(paused -> round()));
    }

    private Future<Void> handOver(List<Long> placed, Set<Long> inMemory) {
        List<Long> busy = placed.stream().filter(inMemory::contains).toList();
        List<Long> idle = placed.stream().filter(id -> !inMemory.contains(id)).toList();
        int scouts = Math.min(busy.size(), steward.view().otherCandidates().size());
        return inBatches(busy.subList(0, scouts), scouts, busy.size() > scouts ? SCOUT_MILLIS : 1)
                .compose(done -> inBatches(busy.subList(scouts, busy.size()), busy.size() / STEPS + 1, PAUSE_MILLIS))
                .compose(done -> inBatches(idle, BULK, 1));
    }

    private Future<Void> inBatches(List<Long> accounts, int size, long everyMillis) {
        if (accounts.isEmpty() || !hasSomewhereToGo()) {
            return Future.succeededFuture();
        }
        int end = Math.min(size, accounts.size());
        return Future.all(mover.handOver(accounts.subList(0, end)), pulse.pause(everyMillis))
                .compose(done -> inBatches(accounts.subList(end, accounts.size()), size, everyMillis));
    }
}
