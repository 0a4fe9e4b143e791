package io.pinrelay.node.process;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import io.pinrelay.testkit.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CrashIT extends WithInstallation {
    private Program node;
    private Account account;

    @BeforeEach
    void start() throws Exception {
        // In a process group of its own, as a shell would run it.
        node = pinrelay.withPostgresUnpacked()
                .with("PINRELAY_REGISTRATION", "open")
                .through("perl", "-e", "setpgrp; $SIG{INT} = 'DEFAULT'; exec @ARGV")
                .run();
        account = Account.register(node.endpoint()).with(dashboard(onPin("GAUGE", 1, "V1"), chart(2, stream(0, "V1"))));
    }

    @Test
    void anAcknowledgedEditSurvivesAKill() throws Exception {
        account.app().ok(33, "1·" + onPin("BUTTON", 3, "V3", "label: 'Pump'"));
        node.kill();
        assertThat(pinrelay.postgres()).as("the orphan").isPresent();

        Program restarted = pinrelay.run();
        account.moveTo(restarted.endpoint());

        assertThat(account.app().json(70, "1·3").get("label").asText()).isEqualTo("Pump");
        restarted.stop();
        assertThat(pinrelay.postgres()).isEmpty();
    }

    @Test
    void aSpooledReadingSurvivesTheKillOfNodeAndPostgres() throws Exception {
        Path values = pinrelay.dataFolder().resolve("spool/session.mv");

        account.device(0).write("vw·1·21.375");
        await().atMost(Program.PATIENCE)
                .until(() -> Files.readString(values, ISO_8859_1).contains("21.375"));
        pinrelay.awaitSpooled(21.375);

        node.kill();
        ProcessHandle postgres = pinrelay.postgres().orElseThrow();
        // Stopped first, or it would replace the children that die before it.
        Shell.signal("STOP", postgres.pid());
        List<ProcessHandle> family =
                Stream.concat(postgres.descendants(), Stream.of(postgres)).toList();
        family.forEach(ProcessHandle::destroyForcibly);
        await().atMost(Program.PATIENCE)
                .until(() -> family.stream()
                        .allMatch(process -> process.info().commandLine().isEmpty()));

        assertTheReadingIsKept();
    }

    @Test
    void ctrlCFlushesBeforePostgresStops() throws Exception {
        account.device(0).write("vw·1·21.375");

        Shell.signal("INT", -node.pid());

        assertThat(node.succeeds()).doesNotContain("WARN", "ERROR");
        assertThat(pinrelay.postgres()).isEmpty();
        // Without the spool, only what reached Postgres is left.
        Files.delete(pinrelay.dataFolder().resolve("spool/session.mv"));
        Files.delete(pinrelay.dataFolder().resolve("spool/telemetry.mv"));
        assertTheReadingIsKept();
    }

    @Test
    void aKilledPostgresIsStartedAgain() {
        pinrelay.postgres().orElseThrow().destroyForcibly();

        node.awaitOutput("Postgres had stopped, and was started again");

        await().atMost(Program.PATIENCE).untilAsserted(() -> account.app().ok(33, "1·" + onPin("BUTTON", 3, "V3")));
    }

    /** Restarts with the clock set forward, since a chart shows a minute only once it is over. */
    private void assertTheReadingIsKept() {
        Settings settings = Settings.of(Map.of(
                "PINRELAY_DATA_DIR", pinrelay.dataFolder().toString(),
                "PINRELAY_BIND", "127.0.0.1",
                "PINRELAY_PORTS", "0",
                "PINRELAY_TLS_PORTS", "0"));
        try (Node later = Node.start(settings, InstantSource.offset(InstantSource.system(), Duration.ofMinutes(2)))) {
            account.moveTo(new Endpoint("127.0.0.1", later.plainPort(), later.tlsPort()));
            assertThat(account.app().sync("1")).containsExactly("1-0·vw·1·21.375");
            assertThat(account.app().graph("1·2·ONE_HOUR").values(0)).containsExactly(21.375);
            account.close();
        }
    }
}
