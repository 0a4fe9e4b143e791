package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The web API of a node with a name, closed registration, and a Postgres that can go away. */
class NamedNodeApiTest {
    private static TestPostgres postgres;
    private static TestNode node;
    private static Api admin;

    @BeforeAll
    static void start() {
        postgres = TestNode.newDatabase();
        node = new TestNode(
                postgres,
                Map.of(
                        "PINRELAY_ENTRY_HOST", "relay.example.com",
                        "PINRELAY_PUBLIC_PORTS", "80,443"));
        admin = Api.login(node.endpoint(), Api.ADMIN, TestNode.ADMIN_PASSWORD);
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @Test
    void strangersAreSentToAnAdminWhoseLinksLeadToTheNodesName() {
        String email = "email: 'carol@example.com'";
        assertThat(Api.anonymous(node.endpoint())
                        .post("/register", email + ", password: 'long enough'")
                        .refused(403))
                .contains("closed");
        assertThat(admin.post("/invitations", email).ok().get("link").asText())
                .startsWith("https://relay.example.com:443/#/password/");
    }

    @Test
    void devicesAreToldTheEntryHostAndThePublicPorts() {
        assertThat(admin.get("/address").ok())
                .isEqualTo(Json.object("host: 'relay.example.com', plainPort: 80, tlsPort: 443"));
    }

    @Test
    void withoutPostgresTheAnswerIs503AndTheLoginOutlastsIt() {
        postgres.goDown();
        try {
            assertThat(admin.get("/me").refused(503)).contains("try again");
            admin.tryLogin(Api.ADMIN, TestNode.ADMIN_PASSWORD).refused(503);
        } finally {
            postgres.comeBack();
        }
        await().until(() -> admin.get("/me").status() == 200);
    }
}
