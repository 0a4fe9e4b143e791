package io.pinrelay.job.intake;

import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VertxException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;

/**
 * Stores submitted jobs in order: in Postgres or, while that fails, on the disk. A lone job waits for nothing, and those
 * that come during one write share the next. One context owns it.
 */
public final class Intake {
    private static final int BATCH = 500;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int WAITING_BYTES = 16 << 20;

    /** Holds the largest burst of webhook calls that an account may make. */
    private static final int SHARE_BYTES = 5 << 20;

    private record Submission(Job job, Promise<Receipt> receipt) {}

    private final Trouble away = new Trouble(Intake.class, "Jobs wait on the disk for Postgres");
    private final Queue<Submission> waiting = new ArrayDeque<>();
    private final Budget budget = new Budget(WAITING_BYTES, SHARE_BYTES);
    private final Context context;
    private final Holdover holdover;
    private final Function<List<Job>, Future<List<Receipt>>> postgres;
    private final Declines declines;
    private Future<?> writing = Future.succeededFuture();
    private boolean replaying;
    private boolean closing;

    /** While the disk holds jobs, new ones go behind them, and so do not wait for Postgres to time out again. */
    private boolean diverted;

    /** Blocks. */
    public Intake(Context context, Path spool, Function<List<Job>, Future<List<Receipt>>> postgres, Declines declines) {
        this.context = context;
        this.holdover = new Holdover(spool);
        this.postgres = postgres;
        this.declines = declines;
        this.diverted = !holdover.isEmpty();
    }

    public void submit(Job job, Promise<Receipt> receipt) {
        // A lone job goes on whatever its size, for Admission to say what is wrong with it.
        if (closing || !(waiting.isEmpty() || budget.fits(job))) {
            refuse(
                    new Submission(job, receipt),
                    closing ? "the node was stopping" : "jobs came faster than the node could store them");
            return;
        }
        waiting.add(new Submission(job, receipt));
        budget.add(job);
        write();
    }

    /** Moves what the disk holds to Postgres, if it will take it. */
    public void replay() {
        if (!diverted || replaying || closing) {
            return;
        }
        replaying = true;
        context.executeBlocking(() -> holdover.oldest(BATCH, BATCH_BYTES))
                .compose(page -> postgres.apply(page.jobs())
                        .compose(receipts -> context.executeBlocking(() -> {
                            holdover.remove(page);
                            return holdover.isEmpty();
                        })))
                .onComplete(emptied -> {
                    replaying = false;
                    if (emptied.failed()) {
                        away.report(emptied.cause());
                    } else {
                        // A write that is under way sets this again once it is on the disk.
                        diverted = !emptied.result();
                        replay();
                    }
                });
    }

    /** Stores what has been submitted, and closes the spool. */
    public Future<Void> close() {
        closing = true;
        if (!writing.isComplete()) {
            return writing.transform(written -> close());
        }
        return context.executeBlocking(() -> {
                    holdover.close();
                    return true;
                })
                .mapEmpty();
    }

    /** Any thread may call it. */
    public void bindTo(MeterRegistry registry) {
        holdover.bindTo(registry);
    }

    private void write() {
        if (!writing.isComplete() || waiting.isEmpty()) {
            return;
        }
        List<Submission> batch = nextBatch();
        List<Job> jobs = batch.stream().map(Submission::job).toList();
        Promise<Void> written = Promise.promise();
        writing = written.future();
        (diverted ? toDisk(batch, jobs) : toPostgres(batch, jobs)).onComplete(done -> {
            writing = Future.succeededFuture();
            write();
            written.complete();
        });
    }

    private List<Submission> nextBatch() {
        List<Submission> batch = new ArrayList<>();
        long bytes = 0;
        while (!waiting.isEmpty() && batch.size() < BATCH && bytes < BATCH_BYTES) {
            Submission next = waiting.remove();
            budget.remove(next.job());
            bytes += next.job().getSerializedSize();
            batch.add(next);
        }
        return batch;
    }

    private Future<?> toPostgres(List<Submission> batch, List<Job> jobs) {
        return postgres.apply(jobs).transform(stored -> {
            if (stored.failed()) {
                away.report(stored.cause());
                return toDisk(batch, jobs);
            }
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).receipt().complete(stored.result().get(i));
            }
            return Future.succeededFuture();
        });
    }

    private Future<List<Boolean>> toDisk(List<Submission> batch, List<Job> jobs) {
        return context.executeBlocking(() -> holdover.add(jobs)).andThen(kept -> {
            diverted = true;
            for (int i = 0; i < batch.size(); i++) {
                if (kept.succeeded() && kept.result().get(i)) {
                    batch.get(i).receipt().complete(Receipt.QUEUED);
                } else {
                    refuse(batch.get(i), "Postgres was away, and the node's disk had no room for it");
                }
            }
        });
    }

    private void refuse(Submission submission, String reason) {
        declines.add(submission.job(), reason);
        submission.receipt().fail(VertxException.noStackTrace(reason));
    }
}
