package io.pinrelay.node.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.testkit.FreePorts;
import org.junit.jupiter.api.Test;

class CommandsIT extends WithInstallation {
    private static final String ALICE = "alice@example.com";

    @Test
    void userCommandsWorkWithTheNodeRunningAndStopped() throws Exception {
        assertThat(pinrelay.run("user", "list").failsInOneLine()).contains("there is no database in");
        Program node = pinrelay.run();
        Endpoint endpoint = node.endpoint();

        Program add = pinrelay.run("user", "add", ALICE);
        Credentials first = Credentials.of(ALICE, add.awaitOutput("password (\\S+)\n"));
        add.succeeds();
        Account.login(endpoint, first).close();
        assertThat(pinrelay.run("user", "add", ALICE).failsInOneLine()).contains(ALICE);
        assertThat(pinrelay.run("user", "reset-password", "bob@example.com").failsInOneLine())
                .contains("bob@example.com");

        node.stop();
        pinrelay.run("user", "reset-password", "--ask-password", ALICE)
                .input("a new pässword\r\n")
                .succeeds();
        assertThat(pinrelay.run("user", "list").succeeds())
                .containsPattern("admin@pinrelay.local +admin ")
                .containsPattern("alice@example.com +user ");
        assertThat(pinrelay.postgres()).isEmpty();

        Endpoint restarted = pinrelay.run().endpoint();
        Account.login(restarted, Credentials.of(ALICE, "a new pässword")).close();
        try (App app = restarted.app()) {
            app.request(2, first.login(), 5);
        }
    }

    @Test
    void aNewDeviceIsSimulatedAndComesBackAfterARestart() throws Exception {
        Program node = pinrelay.withPostgresUnpacked()
                .with("PINRELAY_PORTS", FreePorts.take(1))
                .run();
        Endpoint endpoint = node.endpoint();

        assertThat(pinrelay.run("device", "add").input("a guess\n").failsInOneLine())
                .contains("wrong password");
        String token = pinrelay.run("device", "add", "Greenhouse")
                .input(node.awaitOutput("Admin password +(\\S+)") + "\n")
                .succeeds()
                .strip();
        assertThat(pinrelay.run("simulate", "--token", "-h" + "x".repeat(30)).failsInOneLine())
                .contains("does not know this token");

        try (Account admin = Account.login(endpoint, StartIT.adminOf(node))) {
            Program device = pinrelay.run("simulate", "--token", token);
            device.awaitOutput("Connected");
            admin.app().expect(4, 1, "1-0");
            assertThat(admin.app().receive().text()).matches("1-0·vw·0·\\d\\d\\.\\d");
            admin.app().send(20, 5, "1-0·vw·2·1");
            device.awaitOutput("received vw 2 1\n");

            node.stop();
            pinrelay.run().endpoint();
            device.awaitOutput("(?s)Not connected.*\nConnected.*sent V0");
        }
    }

    @Test
    void aFleetIsMadeOnceAndPlayedOverTls() throws Exception {
        Program node = pinrelay.withPostgresUnpacked()
                .with("PINRELAY_ADMIN_PASSWORD", "a given password")
                .run();
        Endpoint endpoint = node.endpoint();
        String fingerprint = node.awaitOutput("SHA-256 +(\\S+)");
        pinrelay.with("PINRELAY_TLS_PORTS", endpoint.tlsPort());
        assertThat(pinrelay.run("simulate", "--fingerprint", "00").failsInOneLine())
                .contains("fingerprint");

        Program one = pinrelay.run("simulate", "--fingerprint", fingerprint);
        String token = one.awaitOutput("token (\\S+)\n");
        one.kill();
        Program fleet = pinrelay.run("simulate", "--fingerprint", fingerprint, "--devices", "120");
        fleet.awaitOutput("All 120 devices are connected");
        fleet.kill();

        try (App app = endpoint.app().login(Credentials.of("admin@pinrelay.local", "a given password"))) {
            app.send(45, 7, "1");
            var reply = app.drain().stream().filter(frame -> frame.command() == 45);
            assertThat(reply).singleElement().matches(frame -> frame.text().contains(token));
        }
        assertThat(node.output()).doesNotContain("password");
    }
}
