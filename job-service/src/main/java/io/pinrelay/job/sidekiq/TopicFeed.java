package io.pinrelay.job.sidekiq;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.jspecify.annotations.Nullable;

/** Jobs from Kafka. An offset is committed only once every job before it has been taken. */
final class TopicFeed implements Feed {
    /** Reading stops this far ahead of the commits. The ledger in Redis has room for so many. */
    private static final int MAX_UNCOMMITTED = 200_000;

    private final Trouble unreadable;
    private final Trouble commits = new Trouble(Bridge.class, "Cannot commit offsets to Kafka");
    private final Offsets offsets = new Offsets();
    private final Topic topic;
    private final Subscription subscription;
    private final Claims claims;
    private final Published published;
    private final Set<Job.WorkCase> kinds;
    private final InstantSource clock;
    private final Consumer<List<String>> settled;

    /** The outbox's keys of the held jobs that have a row there. */
    private final Map<String, Long> keys = new HashMap<>();

    /** Read from Kafka, and kept here if sorting them fails. */
    private List<Reading> unsorted = List.of();

    TopicFeed(
            Topic topic,
            Claims claims,
            Published published,
            Set<Job.WorkCase> kinds,
            InstantSource clock,
            Consumer<List<String>> settled) {
        this.settled = settled;
        this.topic = topic;
        this.claims = claims;
        this.published = published;
        this.kinds = kinds;
        this.clock = clock;
        unreadable = new Trouble(Bridge.class, "A message was set aside in " + topic.unreadable());
        subscription = new Subscription(topic, this::revoke);
    }

    @Override
    public Future<List<Job>> next(boolean wanted) {
        if (!unsorted.isEmpty()) {
            return sort();
        }
        return commit().compose(committed -> subscription.poll(wanted && offsets.size() < MAX_UNCOMMITTED))
                .compose(readings -> {
                    unsorted = readings;
                    return sort();
                });
    }

    /** Deals with the messages that will not go to Sidekiq now, and gives the jobs of the rest. */
    private Future<List<Job>> sort() {
        long horizon = clock.millis() + HORIZON.toMillis();
        List<Reading> flawed = unsorted.stream().filter(Reading::isFlawed).toList();
        List<Job> sound = jobs(reading -> !reading.isFlawed());
        return published
                .park(jobs(reading -> !reading.isFlawed() && !reading.isFromOutbox() && !goesNow(reading, horizon)))
                .compose(parked -> published.keysOf(sound))
                .compose(rows -> topic.setAside(flawed).map(rows))
                .map(rows -> {
                    flawed.forEach(reading -> unreadable.report(reading.complaint()));
                    List<Job> jobs = new ArrayList<>();
                    for (Reading reading : unsorted) {
                        if (admit(reading, rows.get(reading.job().getId()), horizon)) {
                            jobs.add(reading.job());
                        }
                    }
                    unsorted = List.of();
                    return jobs;
                });
    }

    private List<Job> jobs(Predicate<Reading> which) {
        return unsorted.stream().filter(which).map(Reading::job).toList();
    }

    private boolean admit(Reading reading, @Nullable Long key, long horizon) {
        String id = reading.job().getId();
        long offset = reading.message().offset();
        if (reading.isFlawed() || !goesNow(reading, horizon)) {
            offsets.pass(reading.partition(), offset);
            return false;
        } else if (reading.isFromOutbox() && key == null) {
            offsets.pass(reading.partition(), offset, id);
            return false;
        }
        offsets.hold(reading.partition(), offset, id);
        if (key != null) {
            keys.put(id, key);
        }
        return true;
    }

    /** A job that is due much later would hold up its partition's commits. The outbox publishes only near ones. */
    private boolean goesNow(Reading reading, long horizon) {
        Job job = reading.job();
        return kinds.contains(job.getWorkCase()) && (reading.isFromOutbox() || job.getNotBefore() <= horizon);
    }

    /** A commit that fails is tried again, and must not keep the next poll from rejoining the group. */
    private Future<Void> commit() {
        var positions = offsets.committable();
        if (positions.isEmpty()) {
            return Future.succeededFuture();
        }
        return subscription.commit(positions).transform(result -> {
            if (result.succeeded()) {
                settled.accept(offsets.committed(positions));
            } else if (!(result.cause() instanceof RebalanceInProgressException)) {
                commits.report(result.cause());
            }
            return Future.succeededFuture();
        });
    }

    private void revoke(Set<TopicPartition> partitions) {
        offsets.revoke(partitions);
        keys.keySet().removeIf(id -> !offsets.holds(id));
    }

    @Override
    public boolean holds(Job job) {
        return offsets.holds(job.getId());
    }

    @Override
    public Future<List<Job>> finishedElsewhere(List<Job> jobs) {
        return published.gone(
                jobs.stream().filter(job -> keys.containsKey(job.getId())).toList());
    }

    @Override
    public Future<Void> finish(List<Job> jobs) {
        List<Long> rows = jobs.stream()
                .map(job -> keys.get(job.getId()))
                .filter(Objects::nonNull)
                .toList();
        List<Job> foreign =
                jobs.stream().filter(job -> !keys.containsKey(job.getId())).toList();
        return claims.finish(rows)
                .compose(finished -> published.noteTaken(foreign))
                .map(noted -> {
                    for (Job job : jobs) {
                        offsets.finish(job.getId());
                        keys.remove(job.getId());
                    }
                    return null;
                });
    }

    @Override
    public Future<Void> close() {
        return commit().compose(committed -> subscription.close());
    }
}
