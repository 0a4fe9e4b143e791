package io.pinrelay.job.intake;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.pinrelay.job.Routes;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.DeliveryLog.Note;
import io.pinrelay.job.store.Entrance;
import io.pinrelay.job.store.Entrance.Holdings;
import io.pinrelay.job.store.Lane;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Sql;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Puts each job into the outbox, or says in the delivery log why not. Any thread may call it. */
public final class Admission {
    public static final int MAILS_A_DAY = 100;
    public static final int WAITING_JOBS = 10_000;
    public static final int WAITING_BYTES = 16 << 20;
    public static final int JOB_BYTES = 256 << 10;
    public static final int CALLS_PER_WEBHOOK = 100;

    private final Routes routes;
    private final UUID node;
    private final InstantSource clock;

    public Admission(Routes routes, UUID node, InstantSource clock) {
        this.routes = routes;
        this.node = node;
        this.clock = clock;
    }

    /** Gives a receipt for each job, in order. */
    public Future<List<Receipt>> admit(Sql sql, List<Job> jobs) {
        long now = clock.millis();
        Set<Lane> lanes = jobs.stream().map(Lane::of).collect(Collectors.toSet());
        return Entrance.holdings(sql, lanes, now).compose(holdings -> {
            Batch batch = new Batch(holdings, now);
            List<Receipt> receipts = jobs.stream().map(batch::judge).toList();
            return batch.store(sql).map(receipts);
        });
    }

    /** An account's jobs of one kind, which share its limits. */
    record Share(long account, Job.WorkCase kind) {
        static Share of(Job job) {
            return new Share(job.getAccount(), job.getWorkCase());
        }
    }

    private static final class Added {
        int jobs;
        long bytes;
    }

    private final class Batch {
        private final Map<Lane, Holdings> holdings;
        private final long now;
        private final Map<Share, Added> added = new HashMap<>();
        private final List<Job> accepted = new ArrayList<>();
        private final List<Long> due = new ArrayList<>();
        private final Set<Lane> crowded = new HashSet<>();
        private final List<Note> notes = new ArrayList<>();

        Batch(Map<Lane, Holdings> holdings, long now) {
            this.holdings = holdings;
            this.now = now;
        }

        Receipt judge(Job job) {
            Lane lane = Lane.of(job);
            Holdings had = requireNonNull(holdings.get(lane));
            Added more = added.computeIfAbsent(Share.of(job), share -> new Added());
            Optional<String> obstacle = routes.obstacle(lane.kind(), had.hasNtfy());
            Optional<String> refusal = obstacle.or(() -> excess(job, had, more));
            if (refusal.isPresent()) {
                note(job, refusal.get());
                return obstacle.isPresent() ? Receipt.NO_CHANNEL : Receipt.OVER_LIMIT;
            }
            more.jobs++;
            more.bytes += job.getSerializedSize();
            boolean inOrder = job.hasWebhook() && routes.hasWorker(lane.kind());
            if (inOrder && had.inLane() + more.jobs > CALLS_PER_WEBHOOK && (had.failing() || isNearlyFull(had))) {
                crowded.add(lane);
            }
            accepted.add(job);
            // A call behind a failing one is not due before that is, so a dead endpoint's calls cost nobody a look.
            due.add(Math.max(Math.max(now, job.getNotBefore()), inOrder ? had.laneDueAt() : 0));
            return Receipt.QUEUED;
        }

        Future<Void> store(Sql sql) {
            return Entrance.add(sql, accepted, due, now, node)
                    .compose(stored -> Entrance.shed(sql, crowded, CALLS_PER_WEBHOOK, now))
                    .compose(shed -> {
                        shed.forEach(job -> note(job, "newer calls took its place while the endpoint was behind"));
                        return DeliveryLog.add(sql, notes);
                    });
        }

        private void note(Job job, String reason) {
            notes.add(new Note(job, now, Outcome.NOT_SENT, reason, 1));
        }
    }

    /** An endpoint that is only slow must not use up the room of the account's other webhooks. */
    private static boolean isNearlyFull(Holdings had) {
        return had.jobs() >= WAITING_JOBS * 0.9 || had.bytes() >= WAITING_BYTES * 0.9;
    }

    private static Optional<String> excess(Job job, Holdings had, Added more) {
        if (job.getSerializedSize() > JOB_BYTES) {
            return Optional.of("it is larger than " + (JOB_BYTES >> 10) + " KiB");
        } else if (job.hasMail() && had.mailsToday() + more.jobs >= MAILS_A_DAY) {
            return Optional.of("the account has sent its " + MAILS_A_DAY + " mails for today");
        } else if (had.jobs() + more.jobs >= WAITING_JOBS
                || had.bytes() + more.bytes + job.getSerializedSize() > WAITING_BYTES) {
            return Optional.of("too many of the account's jobs are waiting");
        }
        return Optional.empty();
    }
}
