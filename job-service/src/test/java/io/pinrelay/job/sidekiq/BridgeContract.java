package io.pinrelay.job.sidekiq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.testkit.TestPostgres;
import io.pinrelay.testkit.TestSidekiq;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a bridge does by either route. */
abstract class BridgeContract extends WithRedis {
    final TestPostgres postgres = new TestPostgres("job");
    Database database;
    Outbox outbox;

    /** Null for the route straight from the outbox. */
    abstract KafkaSettings kafka();

    @BeforeEach
    void connect() {
        database = new Database(vertx, postgres.options(), 4, Duration.ofSeconds(60));
        outbox = new Outbox(database, clock);
    }

    @AfterEach
    void stopBridges() {
        List.copyOf(vertx.deploymentIDs()).forEach(this::stop);
        database.close().await();
    }

    @Test
    void theRealSidekiqRunsEveryKindOfJob() {
        Job.Text.Builder text = Job.Text.newBuilder().setTo("+15550100").setMessage(TEXT);
        List<Job> jobs = List.of(
                job().build(),
                job().setMail(Job.Mail.newBuilder().setTo("bob@example.com").setBody(TEXT))
                        .build(),
                job().setWebhook(Job.Webhook.newBuilder()
                                .setUrl("https://example.com")
                                .setBody(TEXT))
                        .build(),
                job().setTweet(text).build(),
                job().setSms(text).build());
        start();
        add(jobs);

        try (TestSidekiq sidekiq = new TestSidekiq(redis)) {
            List<JsonObject> done = sidekiq.awaitJobs(5);
            assertThat(done).extracting(job -> job.getString("jid")).containsExactlyInAnyOrderElementsOf(ids(jobs));
            assertThat(done).allSatisfy(job -> assertThat(job.getMap().values()).contains(TEXT, LARGE_ID));
        }
        awaitAllFinished();
        assertThat(DeliveryLog.read(database::query, LARGE_ID, 10).await())
                .hasSize(5)
                .extracting(DeliveryLog.Entry::outcome, DeliveryLog.Entry::detail)
                .containsOnly(tuple(Outcome.HANDED_OFF, "a Sidekiq worker has taken it"));
    }

    @Test
    void aJobThatTheOtherRouteHasFinishedIsNotPushedAgain() {
        List<Job> jobs = add(jobs(2));
        start();
        awaitLength(2);

        postgres.execute("delete from job.outbox where id = '" + jobs.get(0).getId() + "'");
        redis.command("flushall");
        assertThat(drain()).containsExactly(jobs.get(1).getId());
    }

    @Test
    void killingRedisWithJobsQueuedLosesNone() {
        List<Job> jobs = add(jobs(1500));
        start();
        awaitLength(1500);
        List<String> taken = new ArrayList<>(take(200));
        await().until(() -> rows() == 1300);

        redis.kill();
        redis.start();
        awaitLength(1300);
        taken.addAll(take(1300));
        assertThat(taken).containsExactlyInAnyOrderElementsOf(ids(jobs));
        awaitAllFinished();
    }

    @Test
    void bridgesShareTheWorkAndTakeOverWithoutRepeats() {
        maxQueue = 1200;
        List<Job> jobs = new ArrayList<>();
        for (int account = 0; account < 30; account++) {
            for (int i = 0; i < 100; i++) {
                jobs.add(job().setAccount(account).build());
            }
        }
        add(jobs);
        String first = start();
        start();
        await().until(() -> length() >= 1200);
        assertThat(length()).isEqualTo(1200);

        stop(first);
        assertThat(drain()).containsExactlyInAnyOrderElementsOf(ids(jobs));
    }

    @Test
    void aJobForLaterWaitsInTheOutboxAndThenInTheSchedule() {
        long due = now + Duration.ofDays(1).toMillis();
        add(List.of(job().setNotBefore(due).build()));
        List<Job> atOnce = add(jobs(1));
        start();
        awaitLength(1);
        assertThat(take(9)).isEqualTo(ids(atOnce));
        await().until(() -> rows() == 1);
        assertThat(redis.number("zcard", "schedule")).isZero();

        now = due - 30_000;
        await().until(() -> redis.number("zcard", "schedule") == 1);
        redis.command("flushall");
        await().until(() -> redis.number("zcard", "schedule") == 1);
        assertThat(rows()).isEqualTo(1);
    }

    @Test
    void waitsOutPostgresAndRedis() {
        List<Job> jobs = add(jobs(10));
        redis.kill();
        start();
        await().until(() -> postgres.number("select count(holder) from job.outbox") == 10);
        redis.start();
        awaitLength(10);

        postgres.goDown();
        assertThat(take(10)).isEqualTo(ids(jobs));
        postgres.comeBack();
        awaitAllFinished();
        assertThat(length()).isZero();
    }

    String start() {
        return start(kafka());
    }

    String start(KafkaSettings kafka) {
        return new Bridge(settings(), kafka, database, clock).deployOn(vertx).await();
    }

    void stop(String bridge) {
        vertx.undeploy(bridge).await();
    }

    List<Job> add(List<Job> jobs) {
        outbox.add(jobs).await();
        return jobs;
    }

    long rows() {
        return postgres.number("select count(*) from job.outbox");
    }

    void awaitLength(long length) {
        await().untilAsserted(() -> assertThat(length()).isEqualTo(length));
    }

    /** Plays a worker until the outbox is empty, and gives the ids that it took. */
    List<String> drain() {
        List<String> taken = new ArrayList<>();
        await().until(() -> {
            taken.addAll(take(5000));
            return rows() == 0;
        });
        assertThat(length()).isZero();
        return taken;
    }

    void awaitAllFinished() {
        await().untilAsserted(() -> {
            assertThat(rows()).isZero();
            assertThat(redis.number("zcard", LEDGER)).isZero();
        });
    }
}
