package io.pinrelay.routing.simulation;

import static io.pinrelay.routing.rules.NodeState.DOWN;

import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.Move;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.NodeState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** The routing tables with one method for each statement, and the referee of every commit. */
final class ModelPostgres {
    static final long TIMEOUT_MILLIS = 5_000;

    /** Holds a share lock on the account's row until it commits, or Postgres ends it for idling. */
    record Transaction(UUID node, Tenure tenure, long endsAt) {}

    private static final class NodeRow {
        NodeIdentity identity;
        NodeState state;
        long incarnation;
        long term = 1;
        long leaseEnds;
        boolean open;
        Set<UUID> roster;
        Set<UUID> sees;
        long accounts;

        Lease lease() {
            return new Lease(identity.id(), incarnation, term);
        }
    }

    private final Timeline time;
    private final Sabotage sabotage;
    private final Map<UUID, NodeRow> nodes = new LinkedHashMap<>();
    private final Map<Long, Home> placements = new TreeMap<>();
    private final List<Transaction> transactions = new ArrayList<>();
    private final Map<Tenure, UUID> committers = new HashMap<>();
    int commits;
    int voided;

    ModelPostgres(Timeline time, Sabotage sabotage) {
        this.time = time;
        this.sabotage = sabotage;
    }

    List<NodeRecord> take(NodeIdentity identity, NodeState state, Lease voidedLease) {
        NodeRow row = nodes.computeIfAbsent(identity.id(), id -> new NodeRow());
        if (voidedLease == null) {
            row.incarnation++;
        } else if (voidedLease.incarnation() != row.incarnation) {
            return null;
        }
        row.identity = identity;
        row.state = state;
        return store(row, false, Set.of());
    }

    List<NodeRecord> renew(Lease lease, boolean open, Set<UUID> sees) {
        return stands(lease) ? store(nodes.get(lease.node()), open, sees) : readNodes();
    }

    List<NodeRecord> readNodes() {
        List<NodeRecord> reading = new ArrayList<>(nodes.size());
        for (NodeRow row : nodes.values()) {
            reading.add(new NodeRecord(
                    row.identity,
                    row.state,
                    row.lease(),
                    Instant.ofEpochMilli(row.leaseEnds),
                    row.leaseEnds - time.now(),
                    row.open,
                    row.roster,
                    row.sees,
                    row.accounts));
        }
        return reading;
    }

    boolean takeOver(NodeRecord seen) {
        NodeRow row = nodes.get(seen.id());
        return row.leaseEnds == seen.leaseEnds().toEpochMilli() && voidLease(row.lease());
    }

    boolean voidLease(Lease lease) {
        boolean stood = mark(lease, DOWN);
        if (stood) {
            nodes.get(lease.node()).term++;
            voided++;
        }
        return stood;
    }

    boolean mark(Lease lease, NodeState state) {
        boolean stood = stands(lease);
        if (stood) {
            nodes.get(lease.node()).state = state;
        }
        return stood;
    }

    /** Null if the account was never placed. */
    Home read(long account) {
        Home row = placements.get(account);
        if (row == null) {
            return null;
        }
        NodeRow node = nodes.get(row.node());
        boolean orphaned = node.state == DOWN || node.term != row.term();
        return new Home(account, row.node(), row.term(), row.epoch(), row.region(), false, null, orphaned);
    }

    List<Home> readAll() {
        return placements.keySet().stream().map(this::read).toList();
    }

    boolean anyLocked(Collection<Long> accounts) {
        transactions.removeIf(open -> open.endsAt() <= time.now());
        return sabotage != Sabotage.NO_ROW_LOCK
                && transactions.stream()
                        .anyMatch(open -> accounts.contains(open.tenure().account()));
    }

    boolean move(List<Move> moves) {
        for (Move move : moves) {
            Home row = placements.get(move.from().account());
            NodeRow to = nodes.get(move.to());
            if ((row == null || row.epoch() == move.from().epoch()) && to.state == NodeState.UP && to.open) {
                advance(move.from(), to);
            }
        }
        return true;
    }

    /** Null if the account is not under this lease. */
    Tenure claim(Lease lease, long account) {
        Home row = placements.get(account);
        return stands(lease) && row.node().equals(lease.node()) && row.term() == lease.term()
                ? new Tenure(account, advance(row, nodes.get(lease.node())))
                : null;
    }

    /** Null if the tenure has ended. */
    Transaction lock(UUID node, Tenure tenure) {
        Home row = placements.get(tenure.account());
        boolean lasts = row.node().equals(node) && row.term() == nodes.get(node).term && row.epoch() == tenure.epoch();
        if (!lasts && sabotage != Sabotage.NO_FENCE) {
            return null;
        }
        Transaction transaction = new Transaction(node, tenure, time.now() + TIMEOUT_MILLIS);
        transactions.add(transaction);
        return transaction;
    }

    boolean commit(Transaction transaction) {
        if (!transactions.remove(transaction) || transaction.endsAt() <= time.now()) {
            return false;
        }
        Tenure tenure = transaction.tenure();
        Home row = placements.get(tenure.account());
        if (!committers.computeIfAbsent(tenure, first -> transaction.node()).equals(transaction.node())) {
            throw new AssertionError("two nodes commit in " + tenure);
        }
        if (row.epoch() != tenure.epoch() || !row.node().equals(transaction.node())) {
            throw new AssertionError("a stale commit in " + tenure + ", after " + row);
        }
        commits++;
        return true;
    }

    void abortAll() {
        transactions.clear();
    }

    private long advance(Home from, NodeRow to) {
        long epoch = sabotage == Sabotage.NO_NEW_EPOCH ? 1 : from.epoch() + 1;
        placements.put(
                from.account(),
                new Home(from.account(), to.identity.id(), to.term, epoch, from.region(), false, null, false));
        return epoch;
    }

    private List<NodeRecord> store(NodeRow row, boolean open, Set<UUID> sees) {
        row.leaseEnds = time.now() + Lease.MILLIS;
        row.open = open;
        row.sees = sees;
        row.roster = new HashSet<>();
        for (NodeRow other : nodes.values()) {
            if (other.state != DOWN) {
                row.roster.add(other.identity.id());
            }
        }
        row.accounts = 0;
        for (Home home : placements.values()) {
            row.accounts += home.node().equals(row.identity.id()) && home.term() == row.term ? 1 : 0;
        }
        return readNodes();
    }

    private boolean stands(Lease lease) {
        NodeRow row = nodes.get(lease.node());
        return row.state != DOWN && row.lease().equals(lease);
    }
}
