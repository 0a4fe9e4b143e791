package io.pinrelay.job.work;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.Lane;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Shares the node's connections among lanes, so that endpoints which hang delay only each other. Each kind of job has
 * three pools, and a lane's last attempt picks its next: endpoints that answered quickly, those that ran out of time,
 * and the rest. One context owns it.
 */
public final class Scheduler {
    /**
     * How much there is to share.
     *
     * @param places in each pool of HTTP calls
     * @param quick how long an attempt may keep its place while other accounts wait for one
     */
    public record Room(int places, Duration quick) {
        public static final Room USUAL = new Room(512, Duration.ofSeconds(2));
    }

    /** Mail providers allow a sender only a few connections. */
    private static final int MAIL_PLACES = 3;

    private enum Standing {
        QUICK,
        ORDINARY,
        STUCK
    }

    private record Tier(Job.WorkCase kind, Standing standing) {}

    /** A lane's place in a pool. */
    final class Place {
        final Lane lane;
        final Promise<String> cutOff = Promise.promise();
        private final Tier tier;
        private long startedAt;

        private Place(Lane lane, Tier tier) {
            this.lane = lane;
            this.tier = tier;
        }

        void start() {
            startedAt = System.nanoTime();
            started.add(this);
        }

        /** Frees the place, whether or not an attempt was started in it. */
        void leave(boolean succeeded) {
            if (started.remove(this)) {
                boolean ranOut = cutOff.future().isComplete() || !succeeded;
                standings.put(lane, !isOverdue() ? Standing.QUICK : ranOut ? Standing.STUCK : Standing.ORDINARY);
            }
            pool(tier).leave(lane);
            fill(tier);
        }

        private boolean isOverdue() {
            return System.nanoTime() - startedAt > room.quick().toNanos();
        }
    }

    private final Cache<Lane, Standing> standings =
            Caffeine.newBuilder().maximumSize(100_000).executor(Runnable::run).build();
    private final Map<Tier, Pool> pools = new HashMap<>();

    /** Oldest first. */
    private final Set<Place> started = new LinkedHashSet<>();

    private final Room room;
    private final Consumer<Place> onPlace;

    Scheduler(Room room, Consumer<Place> onPlace) {
        this.room = room;
        this.onPlace = onPlace;
    }

    void add(Lane lane) {
        Tier tier = new Tier(lane.kind(), standings.get(lane, unknown -> Standing.ORDINARY));
        pool(tier).add(lane);
        fill(tier);
    }

    /** An endpoint that has only just died is not yet among the stuck ones. This sends it there, if others wait. */
    void makeRoom() {
        pools.entrySet().stream()
                .filter(pool -> pool.getKey().standing() != Standing.STUCK
                        && pool.getKey().kind() != Job.WorkCase.MAIL)
                .flatMap(pool -> started.stream()
                        .takeWhile(Place::isOverdue)
                        .filter(place -> place.tier.equals(pool.getKey()))
                        .limit(pool.getValue().accountsInLine()))
                .toList()
                .forEach(place -> place.cutOff.tryComplete("no answer while other calls were waiting"));
    }

    void cutOffAll(String reason) {
        List.copyOf(started).forEach(place -> place.cutOff.tryComplete(reason));
    }

    private void fill(Tier tier) {
        Pool pool = pool(tier);
        for (Lane lane = pool.admit(); lane != null; lane = pool.admit()) {
            onPlace.accept(new Place(lane, tier));
        }
    }

    private Pool pool(Tier tier) {
        return pools.computeIfAbsent(
                tier, first -> new Pool(tier.kind() == Job.WorkCase.MAIL ? MAIL_PLACES : room.places()));
    }
}
