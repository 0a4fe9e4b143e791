package io.pinrelay.session.rules;

import io.pinrelay.core.TokenBucket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Paces work that leaves the node, for each key on its own. Work that comes too soon waits for its turn, where newer work
 * replaces it. So a flood is cut to a trickle, and the last word still gets out. One thread owns it.
 */
public final class Damper<K> {
    private static final class Lane {
        final TokenBucket turns;

        @Nullable
        Runnable waiting;

        boolean hasWaited;

        Lane(TokenBucket turns) {
            this.turns = turns;
        }
    }

    private final int burst;
    private final double perSecond;
    private final Map<K, Lane> lanes = new HashMap<>();

    public Damper(int burst, Duration period) {
        this.burst = burst;
        perSecond = 1_000.0 / period.toMillis();
    }

    /** Runs the work now or later. Returns true if it is the first to wait since the last that ran. */
    public boolean offer(K key, long now, Runnable work) {
        Lane lane = lanes.computeIfAbsent(key, _ -> new Lane(new TokenBucket(burst, perSecond, now)));
        lane.waiting = work;
        release(lane, now);
        boolean first = lane.waiting != null && !lane.hasWaited;
        lane.hasWaited |= first;
        return first;
    }

    /** What waits is no longer true. */
    public void withdraw(K key) {
        Lane lane = lanes.get(key);
        if (lane != null) {
            lane.waiting = null;
        }
    }

    public void forget(Predicate<K> gone) {
        lanes.keySet().removeIf(gone);
    }

    /** Runs all that waits, out of turn. */
    public void flush() {
        lanes.values().stream().flatMap(lane -> Stream.ofNullable(lane.waiting)).forEach(Runnable::run);
        lanes.clear();
    }

    public boolean hasWaiting() {
        return lanes.values().stream().anyMatch(lane -> lane.waiting != null);
    }

    public void tick(long now) {
        if (!lanes.isEmpty()) {
            lanes.values().forEach(lane -> release(lane, now));
            lanes.values().removeIf(lane -> lane.turns.isFull(now));
        }
    }

    private static void release(Lane lane, long now) {
        Runnable work = lane.waiting;
        if (work != null && lane.turns.tryTake(now)) {
            lane.waiting = null;
            lane.hasWaited = false;
            work.run();
        }
    }
}
