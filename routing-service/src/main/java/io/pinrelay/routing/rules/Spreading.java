package io.pinrelay.routing.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Gives a few accounts at a time to their anchor or a node in their region that has come up, or to a much emptier one in this. */
final class Spreading {
    /** A node that has just come may go again. */
    private static final long SETTLED_AFTER_MILLIS = 10_000;

    private static final int MIN_STEP = 5;
    private static final int STEPS_FOR_ALL = 50;

    /** Loads count as even if they differ by this many accounts, or by a tenth. */
    private static final int SLACK = 4;

    private final View view;
    private final Balance balance;
    private final Map<UUID, Long> readySince = new HashMap<>();

    Spreading(View view, Balance balance) {
        this.view = view;
        this.balance = balance;
    }

    void step(long now, Duties duties) {
        List<NodeRecord> others = view.otherCandidates();
        readySince.keySet().retainAll(others.stream().map(NodeRecord::id).toList());
        NodeRecord self = view.self();
        long limit = Math.max(MIN_STEP, self.accounts() / STEPS_FOR_ALL);
        long surplus = 0;
        Set<String> regions = new TreeSet<>();
        Set<String> settled = new TreeSet<>();
        for (NodeRecord other : others) {
            if (now - readySince.computeIfAbsent(other.id(), id -> now) < SETTLED_AFTER_MILLIS) {
                continue;
            }
            settled.add(other.identity().name());
            if (other.region().equals(self.region())) {
                surplus = Math.max(surplus, self.accounts() - balance.load(now, other));
            } else {
                regions.add(other.region());
            }
        }
        if (surplus > Math.max(SLACK, self.accounts() / 10)) {
            regions.add(self.region());
            limit = Math.min(limit, surplus / 2);
        }
        if (self.accounts() > 0 && !settled.isEmpty()) {
            duties.shed(regions, settled, (int) limit);
        }
    }
}
