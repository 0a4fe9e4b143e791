package io.pinrelay.routing.rules;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Chooses homes: an account's anchor, else the least loaded node of its region, or of any region if that has none. */
public final class Balance {
    /** By then a node has stored its new load, and this one has read it. */
    private static final long REPORTED_AFTER_MILLIS = 3 * Lease.RENEWAL_MILLIS;

    private record Estimate(long accounts, long madeAt) {}

    private final UUID self;
    private final Map<UUID, Estimate> estimates = new HashMap<>();

    Balance(UUID self) {
        this.self = self;
    }

    /** A move for each account, or none at all if there is no candidate. */
    public List<Move> choose(long now, List<Home> accounts, List<NodeRecord> candidates) {
        List<Move> moves = new ArrayList<>();
        for (Home account : accounts) {
            candidates.stream().min(bestFor(now, account)).ifPresent(node -> {
                estimates.put(node.id(), new Estimate(load(now, node) + 1, now));
                moves.add(new Move(account, node.id()));
            });
        }
        return moves;
    }

    /** The node's accounts, with those that were just sent there. */
    long load(long now, NodeRecord node) {
        Estimate estimate = estimates.get(node.id());
        return estimate == null || now - estimate.madeAt() > REPORTED_AFTER_MILLIS
                ? node.accounts()
                : Math.max(node.accounts(), estimate.accounts());
    }

    private Comparator<NodeRecord> bestFor(long now, Home account) {
        return comparingInt((NodeRecord node) -> -account.fit(node))
                .thenComparingLong(node -> load(now, node))
                .thenComparing(node -> !node.id().equals(self))
                .thenComparing(node -> node.identity().name());
    }
}
