package io.pinrelay.job.sidekiq;

import io.pinrelay.core.jobs.Job;
import java.util.Set;

/**
 * Where Sidekiq is, and what it gets.
 *
 * @param kinds the jobs that go to Sidekiq instead of a built-in worker
 * @param maxQueue the length of the queue at which jobs wait
 * @param maxMemory the bytes in use in Redis at which they wait
 */
public record SidekiqSettings(
        String url, Set<Job.WorkCase> kinds, String queue, Format format, int maxQueue, long maxMemory) {
    public enum Format {
        PLAIN,
        ACTIVEJOB
    }

    /** Leaves Redis's password out. */
    @Override
    public String toString() {
        return "SidekiqSettings[kinds=" + kinds + ", queue=" + queue + "]";
    }
}
