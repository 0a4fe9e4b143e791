package io.pinrelay.job.sidekiq;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.Leased;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Outcome;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** One bridge's leases on the outbox. The bridge's context owns it. */
final class Claims {
    static final Duration TERM = Duration.ofSeconds(30);

    /** An empty outbox is asked only at every so many calls, which makes about once a second. */
    private static final int CALLS_PER_QUERY = 10;

    private final UUID holder = UUID.randomUUID();
    private final Outbox outbox;
    private final Set<Job.WorkCase> kinds;
    private int callsToSkip;

    Claims(Outbox outbox, Set<Job.WorkCase> kinds) {
        this.outbox = outbox;
        this.kinds = kinds;
    }

    /** Jobs have been queued. */
    void nudge() {
        callsToSkip = 0;
    }

    Future<List<Leased>> next() {
        if (callsToSkip > 0) {
            callsToSkip--;
            return Future.succeededFuture(List.of());
        }
        callsToSkip = CALLS_PER_QUERY - 1;
        return outbox.lease(holder, kinds, SidekiqQueue.BATCH, TERM, Feed.HORIZON)
                .andThen(result -> {
                    if (result.failed() || !result.result().isEmpty()) {
                        nudge();
                    }
                });
    }

    Future<List<Long>> extend(Collection<Long> keys) {
        return outbox.extend(holder, keys, TERM);
    }

    Future<Void> release(Collection<Long> keys) {
        return keys.isEmpty() ? Future.succeededFuture() : outbox.release(holder, keys);
    }

    /** Whoever holds the rows. */
    Future<Void> finish(Collection<Long> keys) {
        return keys.isEmpty() ? Future.succeededFuture() : outbox.finish(keys, Outcome.HANDED_OFF, Feed.TAKEN);
    }
}
