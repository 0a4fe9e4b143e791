package io.pinrelay.node.process;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.storage.TestDatabase;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A node on a Postgres that the operator runs. */
class OwnDatabaseIT extends WithInstallation {
    private TestDatabase database;

    @BeforeEach
    void startPostgres() throws IOException {
        database = new TestDatabase(folder.resolve("database"));
        pinrelay.with("PINRELAY_DATABASE_URL", database.setting()).with("PINRELAY_REGISTRATION", "open");
    }

    @AfterEach
    void stopPostgres() throws IOException {
        database.close();
    }

    @Test
    void aSecondNodeIsRefusedUntilTheFirstStops() throws Exception {
        database.sql("create role relay login password 'p@ss/w+rd%'");
        database.sql("create database pins owner relay");
        pinrelay.with(
                "PINRELAY_DATABASE_URL",
                "postgres://relay:p%40ss%2Fw+rd%25@127.0.0.1:" + database.url().port() + "/pins");
        Program first = pinrelay.run("--node=attic");
        first.endpoint();
        assertThat(pinrelay.dataFolder().resolve("postgres")).doesNotExist();

        assertThat(pinrelay.run("--data-dir=second").failsInOneLine()).contains("in use by node \"attic\"");

        first.stop();
        Account.login(pinrelay.run("--data-dir=second").endpoint(), StartIT.adminOf(first))
                .close();
    }

    @Test
    void aNodeThatWasTakenOverStops() throws Exception {
        Program node = pinrelay.run();
        node.endpoint();

        database.sql("update routing.node set state = 'down'");

        assertThat(node.exitStatus()).isEqualTo(1);
        assertThat(node.output()).contains("another node has taken over");
    }

    @Test
    void anUnreachableDatabaseIsOneLine() throws Exception {
        database.stop();

        assertThat(pinrelay.run().failsInOneLine())
                .contains("cannot connect to the database " + database.url())
                .doesNotContain(database.url().password());
    }

    @Test
    void relayingGoesOnWhilePostgresIsDownAndAllRecovers() throws Exception {
        Program node = pinrelay.run();
        Endpoint endpoint = node.endpoint();
        Account account = Account.register(endpoint).with(dashboard(onPin("BUTTON", 1, "V1")));
        Device device = account.device(0);
        String edit = "1·" + onPin("BUTTON", 3, "V3");

        database.stop();

        device.send(20, 2, "vw·2·20");
        account.app().expect(20, 2, "1-0·vw·2·20");
        account.app().send(20, 3, "1-0·vw·1·1");
        device.expect(20, 3, "vw·1·1");
        account.app().request(33, edit, 19);
        assertThat(loginStatus(endpoint, "x".repeat(32))).isEqualTo(19);
        account.device(1);
        assertThat(StartIT.get(endpoint, "/readyz")).isEqualTo(200);
        node.awaitOutput("Postgres does not answer");

        database.start();

        node.awaitOutput("Postgres answers again");
        await().atMost(Program.PATIENCE).untilAsserted(() -> account.app().ok(33, edit));
        assertThat(loginStatus(endpoint, "x".repeat(32))).isEqualTo(9);
        node.stop();
        account.moveTo(pinrelay.run("--data-dir=without-the-spool").endpoint());
        assertThat(account.app().sync("1")).containsExactlyInAnyOrder("1-0·vw·1·1", "1-0·vw·2·20");
    }

    @Test
    void aStopWhilePostgresIsDownLosesNothing() throws Exception {
        Program node = pinrelay.run();
        Account account = Account.register(node.endpoint()).with(dashboard(onPin("GAUGE", 1, "V1")));
        Device device = account.device(0);
        database.stop();
        device.write("vw·1·7");

        node.stop();

        database.start();
        account.moveTo(pinrelay.run().endpoint());
        assertThat(account.app().sync("1")).containsExactly("1-0·vw·1·7");
    }

    private static int loginStatus(Endpoint endpoint, String token) {
        try (Device stranger = endpoint.device()) {
            return stranger.request(29, token).status();
        }
    }
}
