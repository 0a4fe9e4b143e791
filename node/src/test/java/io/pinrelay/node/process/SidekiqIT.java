package io.pinrelay.node.process;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.protocol.Command;
import io.pinrelay.sidekiq.Backlog;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.TestKafka;
import io.pinrelay.testkit.TestPostgres;
import io.pinrelay.testkit.TestRedis;
import io.pinrelay.testkit.TestSidekiq;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The bridge as a process, and inside a node, with the real Sidekiq. */
class SidekiqIT extends WithInstallation {
    private final TestRedis redis = new TestRedis();
    private TestPostgres postgres;

    @BeforeEach
    void configure() {
        postgres = new TestPostgres("job");
        pinrelay.with("PINRELAY_DATABASE_URL", postgres.url())
                .with("PINRELAY_SIDEKIQ_URL", redis.url())
                .with("PINRELAY_REGISTRATION", "open");
    }

    @AfterEach
    void stopRedis() {
        redis.close();
    }

    @Test
    void killingABridgeOnTheOutboxLosesNothing() throws Exception {
        killBridgeAndRedis();
    }

    @Test
    void killingABridgeOnKafkaLosesNothing() throws Exception {
        try (TestKafka kafka = new TestKafka().start()) {
            pinrelay.with("PINRELAY_KAFKA", kafka.servers())
                    .with(
                            "PINRELAY_KAFKA_CONFIG",
                            Files.writeString(folder.resolve("kafka.properties"), "session.timeout.ms=5000"));
            killBridgeAndRedis();
        }
    }

    /** Redis returns from a snapshot that has half of the queue. */
    private void killBridgeAndRedis() throws Exception {
        pinrelay.with("PINRELAY_SIDEKIQ_MAX_QUEUE", 200);
        redis.start();
        List<String> ids = Backlog.add(postgres.options(), 100);
        Program first = pinrelay.run("bridge");
        awaitQueued(100);
        redis.command("save");
        ids.addAll(Backlog.add(postgres.options(), 400));
        awaitQueued(200);

        first.kill();
        redis.kill();
        redis.start();
        // In place of waiting for the dead bridge's leases to run out.
        postgres.execute("update job.outbox set held_until = 0");
        Program second = pinrelay.run("bridge");

        try (TestSidekiq sidekiq = new TestSidekiq(redis)) {
            await().atMost(Program.PATIENCE).until(() -> postgres.number("select count(*) from job.outbox") == 0);
            assertThat(sidekiq.awaitJobs(500))
                    .extracting(job -> job.getString("jid"))
                    .containsExactlyInAnyOrderElementsOf(ids);
        }
        second.stop();
    }

    @Test
    void aNodeRelaysWhileRedisAndKafkaAreDownAndStrandsNothing() throws Exception {
        Program node = pinrelay.run("--kafka=127.0.0.1:" + FreePorts.take(1));
        try (Account account = Account.register(node.endpoint()).with(dashboard(onPin("BUTTON", 1, "V1")))) {
            Device device = account.device(0);
            device.ok(Command.TWEET, "−18 °C 🧊");
            device.send(20, 2, "vw·1·20");
            account.app().expect(20, 2, "1-0·vw·1·20");
        }
        node.stop();

        Path classes = folder.resolve("classes.txt");
        node = pinrelay.with("PINRELAY_JAVA_OPTS", "-Xlog:class+load:file=" + classes.getFileName())
                .run();
        node.awaitOutput("Cannot hand jobs to Sidekiq");
        try (TestSidekiq sidekiq = new TestSidekiq(redis.start())) {
            assertThat(sidekiq.awaitJobs(1).get(0).getString("tweet")).isEqualTo("−18 °C 🧊");
        }
        node.stop();
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("sidekiq.Bridge "))
                .filteredOn(line -> line.matches(".* (org.apache|io.vertx).kafka.*"))
                .isEmpty();
    }

    private void awaitQueued(int length) {
        await().atMost(Program.PATIENCE).until(() -> redis.number("llen", "queue:default") == length);
    }
}
