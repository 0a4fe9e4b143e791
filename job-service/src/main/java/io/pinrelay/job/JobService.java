package io.pinrelay.job;

import io.pinrelay.core.jobs.Answers;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.intake.Admission;
import io.pinrelay.job.intake.Declines;
import io.pinrelay.job.intake.Intake;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Sql;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.internal.VertxInternal;
import io.vertx.sqlclient.SqlClient;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;

/** Takes jobs in. */
@SuppressWarnings("NullAway.Init") // The rest is made by start().
public final class JobService extends VerticleBase implements Jobs {
    private final Database database;
    private final Path spool;
    private final Admission admission;
    private final Declines declines;
    private Intake intake;

    public JobService(Routes routes, Database database, UUID node, Path spool, InstantSource clock) {
        this.database = database;
        this.spool = spool;
        this.admission = new Admission(routes, node, clock);
        this.declines = new Declines(database::query, clock);
    }

    @Override
    public Future<?> start() {
        return context.executeBlocking(() -> new Intake(context, spool, this::admit, declines))
                .onSuccess(opened -> {
                    intake = opened;
                    vertx.setPeriodic(1000, tick -> {
                        intake.replay();
                        declines.flush();
                    });
                });
    }

    @Override
    public Future<?> stop() {
        return intake.close().eventually(declines::flush);
    }

    @Override
    public Future<Receipt> submit(Job job) {
        Promise<Receipt> receipt = ((VertxInternal) vertx).promise();
        context.runOnContext(now -> intake.submit(job, receipt));
        return receipt.future();
    }

    @Override
    public Future<Void> submit(SqlClient transaction, List<Job> jobs) {
        return admission.admit(Sql.in(transaction), jobs).mapEmpty();
    }

    @Override
    public void decline(Job job, String reason) {
        declines.add(job, reason);
    }

    @Override
    public void onAnswer(Answers answers) {}

    private Future<List<Receipt>> admit(List<Job> jobs) {
        return admission
                .admit(database::query, jobs)
                .onSuccess(receipts -> vertx.eventBus().publish(Outbox.QUEUED, null));
    }
}
