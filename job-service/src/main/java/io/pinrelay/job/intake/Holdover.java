package io.pinrelay.job.intake;

import com.google.protobuf.InvalidProtocolBufferException;
import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Spool;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Jobs that wait on the node's disk until Postgres is back. All methods block, and one thread at a time calls them. */
final class Holdover implements AutoCloseable {
    static final long BYTES = 32 << 20;
    static final long SHARE_BYTES = 2 << 20;

    record Page(List<Long> keys, List<Job> jobs) {}

    private final Spool spool;
    private final Budget budget = new Budget(BYTES, SHARE_BYTES);

    Holdover(Path path) {
        spool = new Spool(path);
        spool.keys().forEach(key -> budget.add(read(key)));
    }

    /** Unlike the others, any thread may call it. */
    void bindTo(MeterRegistry registry) {
        spool.bindTo(registry, "jobs");
    }

    boolean isEmpty() {
        return spool.bytes() == 0;
    }

    /** Tells of each job whether there was room for it. */
    List<Boolean> add(List<Job> jobs) {
        List<Boolean> kept = new ArrayList<>();
        List<Job> entries = new ArrayList<>();
        for (Job job : jobs) {
            boolean fits = budget.fits(job);
            kept.add(fits);
            if (fits) {
                entries.add(job);
                budget.add(job);
            }
        }
        try {
            if (!entries.isEmpty()) {
                spool.replaceAll(
                        List.of(), entries.stream().map(Job::toByteArray).toList());
            }
        } catch (RuntimeException e) {
            entries.forEach(budget::remove);
            throw e;
        }
        return kept;
    }

    /** Up to so many jobs, ending with the one that reaches so many bytes. */
    Page oldest(int most, long enoughBytes) {
        List<Long> keys = new ArrayList<>();
        List<Job> jobs = new ArrayList<>();
        long bytes = 0;
        for (long key : spool.keys()) {
            if (keys.size() == most || bytes >= enoughBytes) {
                break;
            }
            Job job = read(key);
            keys.add(key);
            jobs.add(job);
            bytes += job.getSerializedSize();
        }
        return new Page(keys, jobs);
    }

    void remove(Page page) {
        spool.remove(page.keys());
        page.jobs().forEach(budget::remove);
    }

    @Override
    public void close() {
        spool.close();
    }

    private Job read(long key) {
        try {
            return Job.parseFrom(spool.read(key));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
