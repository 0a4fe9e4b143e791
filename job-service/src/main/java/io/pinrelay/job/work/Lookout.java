package io.pinrelay.job.work;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job.WorkCase;
import io.pinrelay.job.Routes;
import io.pinrelay.job.sidekiq.Published;
import io.pinrelay.job.store.DeadList;
import io.pinrelay.job.store.Lane;
import io.pinrelay.job.store.Sql;
import io.pinrelay.job.store.Statistics;
import io.pinrelay.job.store.Turns;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells the workers of lanes: at once of those that this node adds to, and by looking into the outbox of the rest. Those
 * are retries, and jobs from commands, from an earlier run or from a node that has died. One context owns it.
 */
public final class Lookout {
    private static final Duration CLAIM = Duration.ofSeconds(30);
    private static final Duration CLAIM_RENEWAL = Duration.ofSeconds(5);
    private static final Duration TIDYING = Duration.ofMinutes(1);

    private final Trouble trouble = new Trouble(Lookout.class, "Cannot look for waiting jobs");
    private final Sql sql;
    private final Turns turns;
    private final Workers workers;
    private final InstantSource clock;
    private final Set<WorkCase> worked;
    private final Set<WorkCase> unserved;
    private boolean looking;
    private long restUntilNanos = System.nanoTime();
    private boolean sawWebhook;
    private boolean left;
    private Future<Void> claiming = Future.succeededFuture();
    private long claimedAt;
    private long tidiedAt;

    public Lookout(Sql sql, Turns turns, Workers workers, Routes routes, InstantSource clock) {
        this.sql = sql;
        this.turns = turns;
        this.workers = workers;
        this.clock = clock;
        this.worked = kinds(routes::hasWorker);
        this.unserved = kinds(kind -> routes.obstacle(kind, false).isPresent());
    }

    public void notice(Lane lane) {
        if (worked.contains(lane.kind())) {
            sawWebhook |= lane.kind() == WorkCase.WEBHOOK;
            workers.wake(lane);
        }
    }

    /** Looks, unless that would take more than a tenth of the time. */
    public void look() {
        long started = System.nanoTime();
        if (looking || started - restUntilNanos < 0) {
            return;
        }
        looking = true;
        Statistics.refresh(sql)
                .onFailure(trouble::report)
                .transform(refreshed -> turns.due(worked))
                .compose(lanes -> {
                    restUntilNanos =
                            System.nanoTime() + Math.min(9 * (System.nanoTime() - started), CLAIM_RENEWAL.toNanos());
                    lanes.forEach(this::notice);
                    return claim();
                })
                .compose(claimed -> tidy())
                .onFailure(trouble::report)
                .onComplete(done -> looking = false);
    }

    /** Lets the other nodes have this one's webhooks. A look that is under way cannot claim them back. */
    public Future<Void> leave() {
        left = true;
        return claimedAt == 0
                ? Future.succeededFuture()
                : claiming.transform(claimed -> turns.leaveWebhooks())
                        .timeout(500, MILLISECONDS)
                        .otherwiseEmpty();
    }

    /** Only a node with webhooks to call writes its claim. */
    private Future<Void> claim() {
        if (left || !sawWebhook || !hasPassed(CLAIM_RENEWAL, claimedAt)) {
            return Future.succeededFuture();
        }
        sawWebhook = false;
        claimedAt = clock.millis();
        claiming = turns.claimWebhooks(CLAIM);
        return claiming;
    }

    private Future<Void> tidy() {
        if (!hasPassed(TIDYING, tidiedAt)) {
            return Future.succeededFuture();
        }
        tidiedAt = clock.millis();
        return DeadList.expire(sql, unserved, tidiedAt)
                .compose(expired -> Published.recallStale(sql, worked, tidiedAt));
    }

    /** A clock may be set back. */
    private boolean hasPassed(Duration time, long since) {
        return Math.abs(clock.millis() - since) >= time.toMillis();
    }

    private static Set<WorkCase> kinds(Predicate<WorkCase> wanted) {
        return Stream.of(WorkCase.values()).filter(wanted).collect(Collectors.toSet());
    }
}
