package io.pinrelay.core.jobs;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an admin can see of all accounts' jobs, and do about them. Any thread may call it. */
public interface JobQueues {
    /**
     * The jobs of one kind.
     *
     * @param later those that wait for a retry or for their time
     * @param held those that a worker, the Sidekiq bridge or Kafka has
     * @param oldest when the oldest that is not dead was queued
     */
    record Queue(
            Job.WorkCase kind,
            long due,
            long later,
            long held,
            long dead,
            @Nullable Instant oldest) {}

    /** A job that was given up on. */
    record DeadJob(Instant at, String id, long account, Job.WorkCase kind, String summary, String reason) {}

    Future<List<Queue>> list();

    /** The newest dead jobs that match each part that is given, newest first. */
    Future<List<DeadJob>> dead(@Nullable Long account, Job.@Nullable WorkCase kind, int most);

    /** Queues the dead jobs again that match each part that is given, and tells how many. */
    Future<Long> retry(Collection<String> ids, @Nullable Long account, Job.@Nullable WorkCase kind);

    /** A kind as people and scrapers read it. */
    static String nameOf(Job.WorkCase kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
