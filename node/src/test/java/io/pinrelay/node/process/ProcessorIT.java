package io.pinrelay.node.process;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.testkit.TestKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProcessorIT extends WithInstallation {
    private static final String WAITING_FLUSH = """
            select pid from pg_stat_activity
            where wait_event_type = 'Lock' and starts_with(query, 'INSERT INTO telemetry.inbox')""";

    private final AtomicLong now = new AtomicLong(System.currentTimeMillis());
    private TestDatabase postgres;

    @BeforeEach
    void startPostgres() throws IOException {
        postgres = new TestDatabase(folder.resolve("database"));
    }

    @AfterEach
    void stopPostgres() throws IOException {
        postgres.close();
    }

    @Test
    void aNodeStartsWithoutKafkaAndAKillInTheMiddleOfAFlushDoublesNothing() throws Exception {
        try (TestKafka kafka = new TestKafka();
                Node node = startNode(kafka);
                Account account = Account.register(endpointOf(node))) {
            account.with(dashboard(chart(1, stream(0, "V1")))).device(0).write("vw·1·10", "vw·1·20");
            assertThat(account.app().drain()).contains(Frame.of(20, 2, "1-0·vw·1·20"));
            now.addAndGet(60_000);

            kafka.start();
            Path properties =
                    Files.writeString(folder.resolve("kafka"), "session.timeout.ms=3000\nheartbeat.interval.ms=300");
            pinrelay.with("PINRELAY_DATABASE_URL", postgres.setting())
                    .with("PINRELAY_KAFKA", kafka.servers())
                    .with("PINRELAY_KAFKA_CONFIG", properties);
            killAProcessorWhileItWrites();
            assertThat(readings()).isZero();

            Program heir = pinrelay.run("processor");
            try (Device again = endpointOf(node).device().login(account.token(0))) {
                again.write("vw·1·30");
            }
            now.addAndGet(60_000);

            await().atMost(Program.PATIENCE).until(() -> readings() >= 3);
            heir.stop();
            assertThat(heir.output()).isEqualTo("The processor is running.\n");
            assertThat(account.anotherApp().graph("1·1·ONE_HOUR").values(0)).containsExactly(15.0, 30.0);
        }
        assertThat(readings()).isEqualTo(3);
    }

    @Test
    void aNodeStartsFromTheCacheAndWithoutTheSettingLoadsNoClassOfKafka() throws Exception {
        Path classes = folder.resolve("classes.txt");
        Program node = pinrelay.with("PINRELAY_DATABASE_URL", postgres.setting())
                .with("PINRELAY_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=" + classes)
                .run();
        node.endpoint();
        node.stop();

        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("io.pinrelay.telemetry.Courier source: shared objects file"))
                .noneMatch(line -> line.contains("org.apache.kafka") || line.contains("io.vertx.kafka"));
    }

    /** By then it has moved the offsets and written the receipt. */
    private void killAProcessorWhileItWrites() throws Exception {
        try (Connection connection = postgres.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("begin; lock table telemetry.inbox in share mode");
            Program processor = pinrelay.run("processor");
            await().atMost(Program.PATIENCE).until(() -> postgres.sql(WAITING_FLUSH) != null);
            processor.kill();
        }
    }

    private Node startNode(TestKafka kafka) {
        Settings settings = Settings.of(Map.of(
                "PINRELAY_DATA_DIR", pinrelay.dataFolder().toString(),
                "PINRELAY_DATABASE_URL", postgres.setting(),
                "PINRELAY_KAFKA", kafka.servers(),
                "PINRELAY_PROCESSOR", "off",
                "PINRELAY_REGISTRATION", "open",
                "PINRELAY_BIND", "127.0.0.1",
                "PINRELAY_PORTS", "0",
                "PINRELAY_TLS_PORTS", "0"));
        return Node.start(settings, () -> Instant.ofEpochMilli(now.get()));
    }

    private static Endpoint endpointOf(Node node) {
        return new Endpoint("127.0.0.1", node.plainPort(), node.tlsPort());
    }

    private long readings() {
        return Long.parseLong(postgres.sql("select coalesce(sum(count), 0) from telemetry.days"));
    }
}
