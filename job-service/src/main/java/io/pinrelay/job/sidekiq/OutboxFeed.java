package io.pinrelay.job.sidekiq;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.Leased;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Jobs straight from the outbox, where they stay leased until they are finished. */
final class OutboxFeed implements Feed {
    private static final long TERM_MILLIS = Claims.TERM.toMillis();

    private final Claims claims;
    private final Published published;
    private final Set<Job.WorkCase> kinds;
    private final InstantSource clock;
    private final Consumer<List<String>> settled;
    private final Map<String, Long> keys = new HashMap<>();
    private long renewedAt;
    private long recalledAt;

    OutboxFeed(
            Claims claims,
            Published published,
            Set<Job.WorkCase> kinds,
            InstantSource clock,
            Consumer<List<String>> settled) {
        this.settled = settled;
        this.claims = claims;
        this.published = published;
        this.kinds = kinds;
        this.clock = clock;
    }

    @Override
    public Future<List<Job>> next(boolean wanted) {
        return renew().compose(renewed -> recall())
                .compose(recalled -> wanted ? claims.next() : Future.succeededFuture(List.<Leased>of()))
                .map(leased -> {
                    leased.forEach(row -> keys.put(row.job().getId(), row.key()));
                    return leased.stream().map(Leased::job).toList();
                });
    }

    private Future<Void> recall() {
        if (Math.abs(clock.millis() - recalledAt) < Published.STALE.toMillis()) {
            return Future.succeededFuture();
        }
        recalledAt = clock.millis();
        return published.recallStale(kinds);
    }

    private Future<?> renew() {
        long now = clock.millis();
        if (held().isEmpty()) {
            renewedAt = now;
        }
        if (now - renewedAt < TERM_MILLIS / 3) {
            return Future.succeededFuture();
        }
        return claims.extend(keys.values()).onSuccess(kept -> {
            Set<Long> ours = new HashSet<>(kept);
            keys.values().retainAll(ours);
            renewedAt = now;
        });
    }

    /** Once the leases have run out, anyone may have done these jobs. */
    private Map<String, Long> held() {
        if (clock.millis() - renewedAt >= TERM_MILLIS) {
            keys.clear();
        }
        return keys;
    }

    @Override
    public boolean holds(Job job) {
        return held().containsKey(job.getId());
    }

    @Override
    public Future<List<Job>> finishedElsewhere(List<Job> jobs) {
        return published.gone(jobs);
    }

    @Override
    public Future<Void> finish(List<Job> jobs) {
        List<String> ids = jobs.stream().map(Job::getId).toList();
        return claims.finish(
                        ids.stream().map(keys::get).filter(Objects::nonNull).toList())
                .map(finished -> {
                    ids.forEach(keys::remove);
                    settled.accept(ids);
                    return null;
                });
    }

    @Override
    public Future<Void> close() {
        return claims.release(keys.values());
    }
}
