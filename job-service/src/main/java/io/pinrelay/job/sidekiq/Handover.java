package io.pinrelay.job.sidekiq;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.sidekiq.SidekiqQueue.Fate;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sees jobs from a feed through Sidekiq's queue, in two steps that run side by side: {@link #push} and {@link #watch}.
 * The bridge's context owns it.
 */
final class Handover {
    /** Jobs stay in memory until they are taken, so that those that Redis loses can be pushed again. */
    private static final long HELD_BYTES = 64 << 20;

    private static final long OVERHEAD_BYTES = 1000;

    /** A look ends at the first job that still waits. After so many looks, one goes through all. */
    private static final int LOOKS_PER_SWEEP = 50;

    private final Trouble losses = new Trouble(Bridge.class, "Sidekiq's Redis has lost jobs, which are pushed again");
    private final Feed feed;
    private final SidekiqQueue queue;
    private final Map<String, Job> unpushed = new LinkedHashMap<>();
    private final Map<String, Job> pushed = new LinkedHashMap<>();
    private final Deque<Job> sweep = new ArrayDeque<>();
    private long heldBytes;
    private int looks;

    Handover(Feed feed, SidekiqQueue queue) {
        this.feed = feed;
        this.queue = queue;
    }

    /** Pushes what there is room for, then turns to the feed. Tells whether there is more to push at once. */
    Future<Boolean> push() {
        return pushBatch()
                .compose(flowing -> feed.next(unpushed.isEmpty() && heldBytes < HELD_BYTES)
                        .map(jobs -> {
                            jobs.forEach(this::hold);
                            return flowing && !unpushed.isEmpty();
                        }));
    }

    /** False if the limiter let nothing, or only a trickle, through. */
    private Future<Boolean> pushBatch() {
        List<Job> batch = first(unpushed.values().stream());
        if (batch.stream().anyMatch(job -> !feed.holds(job))) {
            batch.stream().filter(job -> !feed.holds(job)).forEach(job -> drop(unpushed, job));
            return Future.succeededFuture(true);
        } else if (batch.isEmpty()) {
            return Future.succeededFuture(true);
        }
        return queue.push(batch).map(count -> {
            batch.subList(0, count).forEach(job -> pushed.put(job.getId(), unpushed.remove(job.getId())));
            return count * 10 >= batch.size();
        });
    }

    /** Finishes the jobs that were taken, and lines up those that were lost. Tells whether to look again at once. */
    Future<Boolean> watch() {
        if (++looks % LOOKS_PER_SWEEP == 0 && sweep.isEmpty()) {
            sweep.addAll(pushed.values());
        }
        List<Job> batch = sweep.isEmpty()
                ? first(pushed.values().stream())
                : first(Stream.generate(sweep::remove).limit(sweep.size()));
        Future<Boolean> looked = batch.isEmpty()
                ? Future.succeededFuture(false)
                : queue.look(batch)
                        .compose(fates -> feed.finishedElsewhere(lost(batch, fates))
                                .compose(finished -> settle(batch, fates, Set.copyOf(finished))));
        return looked.compose(more -> queue.forgetSettled().map(more || !sweep.isEmpty()));
    }

    private static List<Job> lost(List<Job> batch, List<Fate> fates) {
        return IntStream.range(0, batch.size())
                .filter(i -> fates.get(i) == Fate.LOST)
                .mapToObj(batch::get)
                .toList();
    }

    private Future<Boolean> settle(List<Job> batch, List<Fate> fates, Set<Job> finishedElsewhere) {
        List<Job> taken = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            Job job = batch.get(i);
            if (!feed.holds(job)) {
                drop(pushed, job);
            } else if (fates.get(i) == Fate.TAKEN || finishedElsewhere.contains(job)) {
                taken.add(job);
            } else if (fates.get(i) == Fate.LOST) {
                losses.report("job " + job.getId());
                unpushed.put(job.getId(), pushed.remove(job.getId()));
            }
        }
        boolean more = pushed.size() > batch.size() && fates.get(batch.size() - 1) != Fate.WAITING;
        if (taken.isEmpty()) {
            return Future.succeededFuture(more);
        }
        return feed.finish(taken).map(finished -> {
            taken.forEach(job -> drop(pushed, job));
            return more;
        });
    }

    /** Call it once both steps have ended. */
    Future<Void> close() {
        return feed.close().compose(closed -> queue.forgetSettled());
    }

    private void hold(Job job) {
        if (!pushed.containsKey(job.getId()) && unpushed.putIfAbsent(job.getId(), job) == null) {
            heldBytes += weight(job);
        }
    }

    private void drop(Map<String, Job> jobs, Job job) {
        jobs.remove(job.getId());
        heldBytes -= weight(job);
    }

    private static long weight(Job job) {
        return job.getSerializedSize() + OVERHEAD_BYTES;
    }

    private static List<Job> first(Stream<Job> jobs) {
        return jobs.limit(SidekiqQueue.BATCH).toList();
    }
}
