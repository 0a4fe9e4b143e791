package io.pinrelay.job.intake;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Spool;
import io.pinrelay.job.intake.Admission.Share;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Jobs that wait on the node's disk until Postgres is back. All methods block, and one thread at a time calls them. */
final class Holdover implements AutoCloseable {
    static final long BYTES = 32 << 20;
    static final long SHARE_BYTES = 2 << 20;

    record Page(List<Long> keys, List<Job> jobs) {}

    private final Spool spool;
    private final Map<Share, Long> shares = new HashMap<>();

    Holdover(Path path) {
        spool = new Spool(path);
        spool.keys().forEach(key -> count(read(key), 1));
    }

    boolean isEmpty() {
        return spool.bytes() == 0;
    }

    /** Tells of each job whether there was room for it. */
    List<Boolean> add(List<Job> jobs) {
        List<Boolean> kept = new ArrayList<>();
        List<byte[]> entries = new ArrayList<>();
        Map<Share, Long> added = new HashMap<>();
        long bytes = spool.bytes();
        for (Job job : jobs) {
            Share share = Share.of(job);
            long size = job.getSerializedSize();
            // Webhooks are the chatty kind, and must leave room for alarms.
            boolean fits = bytes + size <= (job.hasWebhook() ? BYTES / 2 : BYTES)
                    && shares.getOrDefault(share, 0L) + added.getOrDefault(share, 0L) + size <= SHARE_BYTES;
            kept.add(fits);
            if (fits) {
                entries.add(job.toByteArray());
                added.merge(share, size, Long::sum);
                bytes += size;
            }
        }
        if (!entries.isEmpty()) {
            spool.replaceAll(List.of(), entries);
            added.forEach((share, size) -> shares.merge(share, size, Long::sum));
        }
        return kept;
    }

    Page oldest(int most) {
        List<Long> keys = spool.keys().stream().limit(most).toList();
        return new Page(keys, keys.stream().map(this::read).toList());
    }

    void remove(Page page) {
        spool.remove(page.keys());
        page.jobs().forEach(job -> count(job, -1));
    }

    @Override
    public void close() {
        spool.close();
    }

    private void count(Job job, long sign) {
        shares.merge(Share.of(job), sign * job.getSerializedSize(), (had, more) -> had + more == 0 ? null : had + more);
    }

    private Job read(long key) {
        try {
            return Job.parseFrom(spool.read(key));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
