package io.pinrelay.deploy;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.pinrelay.cluster.rig.InSandbox;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Program;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;

/** Does what docs/deploy.md tells a user to, on the compose files' own commands and settings. */
@ExtendWith(InSandbox.class)
@Execution(CONCURRENT)
class ComposeIT {
    private static final Endpoint EU = new Endpoint("127.0.0.1", 8080, 9443);
    private static final Endpoint US = new Endpoint("127.0.0.1", 8081, 9444);
    private static final Endpoint ASIA = new Endpoint("127.0.0.1", 8082, 9445);

    @Test
    void aDeviceAndAnAppMeetThroughTwoRegions() throws Exception {
        Machine machine = new Machine();
        Engine engine = new Engine(machine, ComposeFile.cluster(Machine.SCRATCH));
        engine.up();
        Greeting greeting = Greeting.in(engine::logs);
        assertThat(engine.process("us").output()).contains("localhost:8081", "localhost:9444");

        String token = firstToken(US, greeting);
        // The device draws the account to eu. If that is slow, both are let in first and have to come again.
        eventually(() -> {
            try (Device device = EU.device();
                    App app = ASIA.app()) {
                new Pair(device.login(token), app.login(greeting.admin())).relay();
            }
        });
        assertThat(engine.exec("eu", "pinrelay", "node", "list").succeeds())
                .containsPattern("asia +asia +up .*\neu +eu +up .*\nus +us +up ");

        // As a browser that has accepted the certificate.
        assertThat(machine.run("""
                        openssl s_client -connect 127.0.0.1:9443 </dev/null 2>&1 | openssl x509 >/run/accepted.pem
                        curl -sSf --cacert /run/accepted.pem https://{localhost,127.0.0.1}:9445/readyz
                        """)).isEqualTo("ready\nready");

        // A published port is not loopback to the node, so a password needs TLS.
        String add = "./pinrelay device add <<<" + greeting.password();
        assertThat(machine.start(add).failsInOneLine()).contains("cannot log in");
        String other = machine.run(add + " --fingerprint " + greeting.fingerprint());
        Program device = machine.start("exec ./pinrelay simulate --port 8081 --token " + other);
        device.awaitOutput("sent V0");
        device.kill();

        String cache = "REDISCLI_AUTH=$(</run/passwords/redis) redis-cli dbsize";
        assertThat(engine.exec("redis", "bash", "-c", cache).succeeds()).matches("[1-9]\\d*\n");
        assertThat(engine.exec("redis", "redis-cli", "dbsize").awaitOutput("\\w+"))
                .isEqualTo("NOAUTH");

        engine.exec("eu", "pinrelay", "node", "drain", "eu").succeeds();
        // A node without accounts counts as drained before it has heard of it.
        await("the ill health of a drained node").atMost(Program.PATIENCE).until(() -> !engine.isHealthy("eu"));

        engine.down();
        engine.up("us");
        Account.login(US, greeting.admin()).close();
        assertThat(engine.logs()).contains(greeting.fingerprint()).doesNotContain("Admin password");
    }

    @Test
    void withKafkaTheProcessorStoresWhatANodeHasRead() throws Exception {
        Engine engine = new Engine(new Machine(), ComposeFile.withKafka(Machine.SCRATCH));
        engine.up("eu", "processor");
        Greeting greeting = Greeting.in(engine::logs);
        String token = firstToken(EU, greeting);
        try (var pair = new Pair(EU.device().login(token), EU.app().login(greeting.admin()))) {
            pair.relay();
        }

        // The node publishes when the minute is over. A processor commits its offsets together with the readings.
        await().pollInterval(Duration.ofSeconds(1))
                .atMost(Program.PATIENCE.plusMinutes(1))
                .untilAsserted(() ->
                        assertThat(messagesProcessed(engine)).as(engine::logs).isPositive());
        engine.down();
    }

    @Test
    void theSingleNodeKeepsItsDataInItsVolume() throws Exception {
        Engine engine = new Engine(new Machine(), ComposeFile.single(Machine.SCRATCH));
        engine.up();
        Greeting greeting = Greeting.in(engine::logs);
        assertThat(Files.getAttribute(Machine.SCRATCH.resolve("volume-data/node-id"), "unix:uid"))
                .isEqualTo(10_001);
        String token = engine.exec("node", "pinrelay", "device", "add")
                .input(greeting.password() + "\n")
                .succeeds()
                .strip();

        engine.down();
        engine.up();
        Endpoint node = new Endpoint("127.0.0.1", 1883, 8883);
        node.device().login(token).close();
        Account.login(node, greeting.admin()).close();
    }

    private static String firstToken(Endpoint node, Greeting greeting) {
        try (Account admin = Account.login(node, greeting.admin())) {
            return admin.with(dashboard(onPin("BUTTON", 1, "V1"))).token(0);
        }
    }

    private static int messagesProcessed(Engine engine) throws InterruptedException {
        String count = "select coalesce(sum(next_offset - set_aside), 0) from telemetry.offsets";
        return Integer.parseInt(engine.exec("postgres", "psql", "-h", "127.0.0.1", "-U", "pinrelay", "-Atc", count)
                .succeeds()
                .strip());
    }
}
