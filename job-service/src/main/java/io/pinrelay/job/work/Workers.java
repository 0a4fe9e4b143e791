package io.pinrelay.job.work;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.lookup.Batcher;
import io.pinrelay.job.channel.Channels;
import io.pinrelay.job.channel.Result;
import io.pinrelay.job.store.Lane;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Turn;
import io.pinrelay.job.store.Turns;
import io.pinrelay.job.store.Turns.Report;
import io.pinrelay.job.work.Scheduler.Place;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works through the lanes that it is told of: wait for a place, lease the lane's next job, make an attempt, report. Jobs
 * stay in Postgres until their turn, and a lane that has none is forgotten. One context owns it.
 */
public final class Workers {
    private static final long GRACE_MILLIS = 1500;

    private final Trouble trouble = new Trouble(Workers.class, "Jobs wait for Postgres");
    private final Vertx vertx;
    private final Channels channels;
    private final InstantSource clock;
    private final Scheduler scheduler;
    private final Batcher<Lane, Turn> leases;
    private final Batcher<Report, Boolean> reports;

    /** The lanes that wait for a place or have one, and those among them that were woken since they last looked. */
    private final Set<Lane> active = new HashSet<>();

    private final Set<Lane> woken = new HashSet<>();

    /** Until when a receiver has asked to be left alone. That holds for new jobs too. */
    private final Map<Lane, Long> pauses = new HashMap<>();

    private final Promise<Void> idle = Promise.promise();
    private int underWay;
    private boolean stopping;

    public Workers(Vertx vertx, Turns turns, Channels channels, Scheduler.Room room, InstantSource clock) {
        this.vertx = vertx;
        this.channels = channels;
        this.clock = clock;
        this.scheduler = new Scheduler(room, this::work);
        this.leases = new Batcher<>(turns::take);
        this.reports = new Batcher<>(batch -> turns.report(batch).map(Map.of()));
    }

    /** Has the lane looked at, now or when its attempt ends. */
    public void wake(Lane lane) {
        if (stopping || pauses.getOrDefault(lane, Long.MIN_VALUE) > clock.millis()) {
            return;
        }
        if (active.add(lane)) {
            scheduler.add(lane);
        } else {
            woken.add(lane);
        }
    }

    /** To be called a few times a second. */
    public void tick() {
        scheduler.makeRoom();
        long now = clock.millis();
        pauses.values().removeIf(until -> until <= now);
    }

    /** Gives the attempts that are under way a moment, and then hands their jobs back. */
    public Future<Void> stop() {
        stopping = true;
        if (underWay == 0) {
            return Future.succeededFuture();
        }
        vertx.setTimer(GRACE_MILLIS, late -> scheduler.cutOffAll("the node stopped"));
        return idle.future().timeout(GRACE_MILLIS + 1000, MILLISECONDS).otherwiseEmpty();
    }

    private void work(Place place) {
        if (stopping) {
            return;
        }
        Lane lane = place.lane;
        underWay++;
        woken.remove(lane);
        leases.get(lane)
                .onFailure(trouble::report)
                .otherwise(Optional.empty())
                .compose(turn -> {
                    if (turn.isPresent()) {
                        return attempt(place, turn.get());
                    }
                    place.leave(false);
                    return Future.succeededFuture(false);
                })
                .onSuccess(more -> {
                    active.remove(lane);
                    if (woken.remove(lane) || more) {
                        wake(lane);
                    }
                    if (--underWay == 0 && stopping) {
                        idle.complete();
                    }
                });
    }

    /** Tells whether the lane may have another job that is due. */
    private Future<Boolean> attempt(Place place, Turn turn) {
        place.start();
        return channels.send(turn, place.cutOff).compose(result -> {
            place.leave(result.verdict() == Result.Verdict.DONE);
            Report report = Retries.after(turn, result, clock.millis());
            if (!result.pause().isZero()) {
                pauses.put(place.lane, clock.millis() + result.pause().toMillis());
            }
            boolean blocksLane = turn.job().hasWebhook() && report.outcome() == Outcome.RETRYING;
            return store(report).map(turn.more() && !blocksLane);
        });
    }

    /** Keeps trying, since a job whose success is not stored would be done again. */
    private Future<?> store(Report report) {
        return reports.get(report).transform(stored -> {
            if (stored.succeeded() || stopping) {
                return Future.succeededFuture();
            }
            trouble.report(stored.cause());
            return vertx.timer(1000)
                    .compose(later -> store(report))
                    .otherwiseEmpty()
                    .mapEmpty();
        });
    }
}
