package io.pinrelay.sidekiq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.testkit.TestKafka;
import io.pinrelay.testkit.TestRedis;
import io.pinrelay.testkit.TestSidekiq;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/** What {@code ./dev bench sidekiq} runs: a bridge process working off a full outbox, beside a Ruby loop of perform_async. */
public final class Benchmark {
    private static final int TARGET = 2;
    private static final Duration BRIEFLY = Duration.ofMillis(10);
    private static final String JID = "\"jid\":\"";

    private Benchmark() {}

    /** Takes the number of jobs. Exits with 0 only if each arrived once, and the outbox route met its target. */
    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 1 || (arguments.length == 1 && !arguments[0].matches("[1-9]\\d{0,6}"))) {
            System.err.println("Usage: ./dev bench sidekiq [JOBS]");
            System.exit(2);
        }
        int jobs = arguments.length == 0 ? 100_000 : Integer.parseInt(arguments[0]);
        int status = 1;
        try (TestRedis redis = new TestRedis().start();
                TestKafka kafka = new TestKafka()) {
            double ruby = ruby(redis, jobs);
            report("Ruby, perform_async", ruby, "");
            double outbox = bridge(redis, "", jobs);
            report("Bridge, from the outbox", outbox, times(outbox / ruby) + " (target: " + TARGET + ")");
            double throughKafka = bridge(redis, kafka.start().servers(), jobs);
            report("Bridge, through Kafka", throughKafka, times(throughKafka / ruby));
            status = outbox >= TARGET * ruby ? 0 : 1;
        } catch (AssertionError | Exception e) {
            e.printStackTrace(System.out);
        }
        System.exit(status);
    }

    /** The loop alone, on one thread, with nothing else running. */
    private static double ruby(TestRedis redis, int jobs) {
        String seconds = TestSidekiq.ruby(redis, """
                # Otherwise the Redis gem builds a notice of deprecation for each job.
                Redis.silence_deprecations = true if defined?(Redis) && Redis.respond_to?(:silence_deprecations=)
                Redis.sadd_returns_boolean = false if defined?(Redis) && Redis.respond_to?(:sadd_returns_boolean=)
                start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
                %d.times { |i| Pinrelay::PushJob.perform_async(%s) }
                puts Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
                """.formatted(jobs, Backlog.ARGUMENT));
        assertThat(redis.number("llen", "queue:default")).isEqualTo(jobs);
        return jobs / Double.parseDouble(seconds);
    }

    /** From when a new process says that it runs, until every job has been taken and has left the outbox. */
    private static double bridge(TestRedis redis, String kafka, int jobs) throws Exception {
        redis.command("flushall");
        Path folder = Files.createTempDirectory("pinrelay-bench");
        try (TestDatabase postgres = new TestDatabase(folder.resolve("database"));
                Installation pinrelay = new Installation(folder)) {
            Migrations.apply(postgres.url());
            Set<String> ids = new HashSet<>(Backlog.add(postgres.url().connectOptions(), jobs));
            postgres.sql("vacuum analyze job.outbox");
            postgres.sql("checkpoint");

            Program bridge = pinrelay.with("PINRELAY_DATABASE_URL", postgres.setting())
                    .with("PINRELAY_SIDEKIQ_URL", redis.url())
                    .with("PINRELAY_KAFKA", kafka)
                    .run("bridge");
            await().atMost(Program.PATIENCE)
                    .pollInterval(BRIEFLY)
                    .until(() -> bridge.output().contains("is running"));
            long start = System.nanoTime();
            take(redis, ids);
            await().atMost(Program.PATIENCE)
                    .pollInterval(BRIEFLY)
                    .until(() -> postgres.sql("select min(seq) is null from job.outbox")
                            .equals("t"));
            double rate = jobs * 1e9 / (System.nanoTime() - start);

            bridge.stop();
            assertThat(redis.number("llen", "queue:default")).as("repeats").isZero();
            return rate;
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Stands for workers that keep up, which real ones on the same machine would not. */
    private static void take(TestRedis redis, Set<String> ids) {
        Vertx vertx = Vertx.vertx();
        Redis client = Redis.createClient(vertx, redis.url());
        Request pop = Request.cmd(Command.RPOP).arg("queue:default").arg(10_000);
        await().atMost(Duration.ofMinutes(10)).pollInterval(BRIEFLY).until(() -> {
            Response jobs = client.send(pop).await();
            for (int i = 0; jobs != null && i < jobs.size(); i++) {
                String job = jobs.get(i).toString();
                int at = job.indexOf(JID) + JID.length();
                assertThat(ids.remove(job.substring(at, at + 24)))
                        .as("expected")
                        .isTrue();
            }
            return ids.isEmpty();
        });
        vertx.close();
    }

    private static String times(double ratio) {
        return String.format(Locale.ROOT, "%.1f times Ruby's", ratio);
    }

    private static void report(String what, double rate, String remark) {
        System.out.printf(Locale.ROOT, "%-24s %,7.0f jobs a second  %s%n", what, rate, remark);
    }
}
