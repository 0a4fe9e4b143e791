package io.pinrelay.job;

import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.jobs.Answers;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.jobs.Notifier;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.job.channel.Channels;
import io.pinrelay.job.intake.Admission;
import io.pinrelay.job.intake.Declines;
import io.pinrelay.job.intake.Intake;
import io.pinrelay.job.store.Lane;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Queues;
import io.pinrelay.job.store.Sql;
import io.pinrelay.job.store.Turns;
import io.pinrelay.job.work.Lookout;
import io.pinrelay.job.work.Scheduler.Room;
import io.pinrelay.job.work.Workers;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.internal.VertxInternal;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.SqlConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Takes jobs into the outbox, and does those that no other system is set up for. */
@SuppressWarnings("NullAway.Init") // start() makes the parts that belong to the verticle's context.
public final class JobService extends VerticleBase implements Jobs, Measured {
    private static final int TICK_MILLIS = 250;
    private static final int CHORE_MILLIS = 500;

    private final JobContext with;
    private final Path spool;
    private final Room room;
    private final Sql sql;
    private final Turns turns;
    private final Admission admission;
    private final Declines declines;
    private volatile Answers answers = (job, answer) -> Future.succeededFuture(Optional.of("the node was starting"));
    private Intake intake;
    private Workers workers;
    private Lookout lookout;
    private Notifier notifier;

    /** The id must outlast a restart, so that the node takes its own jobs up again at once */
    public JobService(JobContext with, UUID node, Path spool, Room room) {
        this.with = with;
        this.spool = spool;
        this.room = room;
        this.sql = with.database()::query;
        this.turns = new Turns(sql, node, with.clock());
        this.admission = new Admission(with.routes(), node, with.clock());
        this.declines = new Declines(sql, with.clock());
    }

    @Override
    public Future<?> start() {
        Channels channels = new Channels(
                vertx, with.settings(), with.network(), (job, answer) -> answers.deliver(job, answer), with.clock());
        workers = new Workers(vertx, turns, channels, room, with.clock());
        notifier = new NodeNotifier(context, new Notifications(with, channels), with.routes());
        lookout = new Lookout(sql, turns, workers, with.routes(), with.clock());
        return context.executeBlocking(() -> new Intake(context, spool, this::admit, declines))
                .onSuccess(opened -> {
                    intake = opened;
                    vertx.setPeriodic(TICK_MILLIS, tick -> workers.tick());
                    vertx.setPeriodic(CHORE_MILLIS, tick -> {
                        intake.replay();
                        declines.flush();
                        lookout.look();
                    });
                });
    }

    @Override
    public Future<?> stop() {
        return intake.close()
                .eventually(() -> Future.join(workers.stop().eventually(lookout::leave), declines.close()));
    }

    @Override
    public Future<Receipt> submit(Job job) {
        Promise<Receipt> receipt = ((VertxInternal) vertx).promise();
        context.runOnContext(now -> intake.submit(job, receipt));
        return receipt.future();
    }

    @Override
    public Future<Void> submit(SqlClient transaction, List<Job> jobs) {
        if (jobs.isEmpty()) {
            return Future.succeededFuture();
        }
        if (transaction instanceof SqlConnection connection && connection.transaction() != null) {
            connection.transaction().completion().onSuccess(committed -> context.runOnContext(now -> announce(jobs)));
        }
        return admission.admit(Sql.in(transaction), jobs).mapEmpty();
    }

    @Override
    public void decline(Job job, String reason) {
        declines.add(job, reason);
    }

    @Override
    public boolean sendsMail() {
        return with.routes().obstacle(Job.WorkCase.MAIL, false).isEmpty();
    }

    @Override
    public Future<Void> forget(SqlClient transaction, long account) {
        return Queues.forget(transaction, account);
    }

    @Override
    public void onAnswer(Answers answers) {
        this.answers = answers;
    }

    /** Once the service has started. */
    public Notifier notifier() {
        return notifier;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        intake.bindTo(registry);
    }

    private Future<List<Receipt>> admit(List<Job> jobs) {
        return admission.admit(sql, jobs).onSuccess(receipts -> announce(jobs));
    }

    private void announce(List<Job> jobs) {
        jobs.stream().map(Lane::of).distinct().forEach(lookout::notice);
        vertx.eventBus().publish(Outbox.QUEUED, null);
    }
}
