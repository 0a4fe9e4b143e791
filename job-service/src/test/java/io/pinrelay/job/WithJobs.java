package io.pinrelay.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.pollinterval.IterativePollInterval.iterative;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.pinrelay.core.net.AddressRange;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.channel.Channels.Network;
import io.pinrelay.job.http.Resolver;
import io.pinrelay.job.store.DeadList;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Queues;
import io.pinrelay.job.work.Scheduler.Room;
import io.pinrelay.testkit.Patience;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.TrustOptions;
import io.vertx.junit5.VertxExtension;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A database, a web server and a clock that stands still. A test sets the fields that it cares about, and starts nodes. */
@ExtendWith(VertxExtension.class)
abstract class WithJobs {
    static final DeadList.Filter ALL = new DeadList.Filter(List.of(), null, null);

    final TestPostgres postgres = new TestPostgres("job");
    final List<String> answers = new CopyOnWriteArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(Samples.NOON);

    @TempDir
    Path folder;

    Vertx vertx;
    Database database;
    Endpoint web;
    Queues queues;

    String allowed = "127.0.0.1";
    JobSettings.Mail mail;
    Set<Job.WorkCase> handedOff = Set.of();
    Resolver resolver = host -> Future.failedFuture(new UnknownHostException(host));
    TrustOptions trust;
    Duration callTime = Duration.ofHours(1);
    Room room = Room.USUAL;

    @BeforeEach
    void open(Vertx vertx) {
        this.vertx = vertx;
        database = new Database(vertx, postgres.options(), 3, Duration.ofSeconds(30));
        web = new Endpoint(vertx);
        queues = new Queues(database, now::get);
    }

    JobService start() {
        return start("one");
    }

    JobService start(String name) {
        JobService node =
                new JobService(context(), UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), folder.resolve(name), room);
        node.onAnswer((job, answer) -> {
            answers.add(name + ": " + Buffer.buffer(answer));
            return Future.succeededFuture(Optional.empty());
        });
        vertx.deployVerticle(node).await();
        return node;
    }

    void stop(JobService node) {
        vertx.undeploy(node.deploymentID()).await();
    }

    JobContext context() {
        return new JobContext(
                new JobSettings(mail, AddressRange.parseAll(allowed)),
                handedOff,
                database,
                new Network(resolver, trust, callTime),
                now::get);
    }

    Notifications notifications() {
        return new Notifications(vertx, context());
    }

    void subscribe(long account, String url) {
        notifications().setNtfy(account, url, null).await();
    }

    void pass(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
    }

    Instant now() {
        return now.get();
    }

    static Job queue(JobService node, Job job) {
        assertThat(node.submit(job).await()).isEqualTo(Receipt.QUEUED);
        return job;
    }

    List<DeliveryLog.Entry> log(long account) {
        return DeliveryLog.read(database::query, account, 1000).await();
    }

    /** Waits for the log to say this of a job, and gives the detail. */
    String logged(Job job, Outcome outcome) {
        return logged(job, outcome, 1);
    }

    String logged(Job job, Outcome outcome, int times) {
        Predicate<DeliveryLog.Entry> wanted = entry -> entry.id().equals(job.getId()) && entry.outcome() == outcome;
        return patiently()
                .until(
                        () -> log(job.getAccount()),
                        log -> log.stream().filter(wanted).count() >= times)
                .stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow()
                .detail();
    }

    /** Submits a job, and gives the log's detail once it has this outcome. */
    String ends(JobService node, Job job, Outcome outcome) {
        return logged(queue(node, job), outcome);
    }

    long waiting() {
        return postgres.number("select count(*) from job.outbox");
    }

    /** How long until the oldest job is due. One that came during its attempt may be due sooner, yet waits. */
    Duration dueIn() {
        return Duration.ofMillis(
                postgres.number("select due_at from job.outbox order by seq limit 1") - now().toEpochMilli());
    }

    /** Returns once the nodes have looked into the outbox from now on: by then, they have done a job put there now. */
    void afterALook() {
        Job marker = Samples.webhook(999, 1, "no URL");
        new Outbox(database, now::get).add(List.of(marker)).await();
        logged(marker, Outcome.FAILED);
        postgres.execute("delete from job.dead where account = 999");
    }

    static void until(Callable<Boolean> condition) {
        patiently().until(condition);
    }

    private static ConditionFactory patiently() {
        return Patience.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(iterative(pause -> pause.plusMillis(5), Duration.ofMillis(5)));
    }
}
