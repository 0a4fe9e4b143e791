package io.pinrelay.job.intake;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.intake.Admission.Share;
import java.util.HashMap;
import java.util.Map;

/** The bytes of the jobs in a place that all accounts share, and that none of them may fill. */
final class Budget {
    private final Map<Share, Long> shares = new HashMap<>();
    private final long most;
    private final long mostPerShare;
    private long bytes;

    Budget(long most, long mostPerShare) {
        this.most = most;
        this.mostPerShare = mostPerShare;
    }

    boolean fits(Job job) {
        long size = job.getSerializedSize();
        // Webhooks are the chatty kind, and must leave room for alarms.
        return bytes + size <= (job.hasWebhook() ? most / 2 : most)
                && shares.getOrDefault(Share.of(job), 0L) + size <= mostPerShare;
    }

    void add(Job job) {
        count(job, job.getSerializedSize());
    }

    void remove(Job job) {
        count(job, -job.getSerializedSize());
    }

    private void count(Job job, long size) {
        bytes += size;
        shares.merge(Share.of(job), size, (had, more) -> had + more == 0 ? null : had + more);
    }
}
