package io.pinrelay.job.sidekiq;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobIds;
import io.pinrelay.job.sidekiq.SidekiqSettings.Format;
import io.pinrelay.testkit.Patience;
import io.pinrelay.testkit.TestRedis;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A Redis for each test, a clock that is set by hand, and the means to play a worker. */
@ExtendWith(VertxExtension.class)
abstract class WithRedis {
    static final String QUEUE = "queue:default";
    static final String LEDGER = "pinrelay:sidekiq:default:pushed";

    /** Neither a double nor JavaScript could hold it. */
    static final long LARGE_ID = Long.MAX_VALUE - 2;

    static final String TEXT = "Gefrierschrank −18 °C 冷凍庫 🧊 \"jid\":\"0\" \\ \n\u0000\u2028";

    final TestRedis redis = new TestRedis("secret").start();

    /** In the past, so that what is scheduled by this clock is due by Sidekiq's. */
    volatile long now = Instant.parse("2024-05-01T12:00:00Z").toEpochMilli();

    final InstantSource clock = () -> Instant.ofEpochMilli(now);
    Vertx vertx;
    Set<Job.WorkCase> kinds = EnumSet.complementOf(EnumSet.of(Job.WorkCase.WORK_NOT_SET));
    Format format = Format.PLAIN;
    int maxQueue = 10_000;
    long maxMemory = 256 << 20;

    @BeforeEach
    void keep(Vertx vertx) {
        this.vertx = vertx;
    }

    @AfterEach
    void stopRedis() {
        redis.close();
    }

    SidekiqSettings settings() {
        return new SidekiqSettings(redis.url(), kinds, "default", format, maxQueue, maxMemory);
    }

    Job.Builder job() {
        return Job.newBuilder()
                .setId(JobIds.next())
                .setAccount(LARGE_ID)
                .setOwner("ann@example.com")
                .setCreatedAt(now)
                .setPush(Job.Push.newBuilder().setTitle("Cellar").setMessage(TEXT));
    }

    List<Job> jobs(int count) {
        return IntStream.range(0, count).mapToObj(i -> job().build()).toList();
    }

    /** Takes up to so many jobs as a worker does, and gives their ids. */
    List<String> take(int count) {
        return redis.command("rpop", QUEUE, "" + count).stream()
                .map(payload -> new JsonObject(payload).getString("jid"))
                .toList();
    }

    long length() {
        return redis.number("llen", QUEUE);
    }

    long info(String field) {
        return redis.command("info").stream()
                .filter(line -> line.startsWith(field + ":"))
                .mapToLong(line -> Long.parseLong(line.substring(field.length() + 1)))
                .sum();
    }

    static List<String> ids(List<Job> jobs) {
        return jobs.stream().map(Job::getId).toList();
    }

    static ConditionFactory await() {
        return Patience.await().pollInterval(Duration.ofMillis(50));
    }
}
