package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A node that has just been installed: only its administrator has an account, and no device exists. */
class NewNodeTest {
    private static final String PASSWORD = "the first password";
    private static final Credentials ADMIN = Credentials.of("admin@example.com", PASSWORD);
    private static final Map<String, String> DEFAULTS =
            Map.of("PINRELAY_ADMIN_EMAIL", ADMIN.email(), "PINRELAY_ADMIN_PASSWORD", PASSWORD);

    private static TestNode node;

    @BeforeAll
    static void start() {
        node = new TestNode(TestNode.newDatabase(), DEFAULTS);
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @Test
    void registrationIsClosed() {
        Credentials credentials = Credentials.fresh();
        try (App app = node.endpoint().app()) {
            app.request(1, credentials.registration(), 6);
            app.request(2, credentials.login(), 3);
        }
    }

    @Test
    void onceOpenedRegistrationKeepsToItsHourlyRate() {
        node.restart(Map.of("PINRELAY_REGISTRATION", "open", "PINRELAY_SIGNUP_RATE", "3"));
        try {
            for (int hour = 0; hour < 2; hour++) {
                for (int status : new int[] {200, 200, 200, 6}) {
                    try (App app = node.endpoint().app()) {
                        app.request(1, Credentials.fresh().registration(), status);
                    }
                }
                node.pass(Duration.ofMinutes(61));
            }
        } finally {
            node.restart(DEFAULTS);
        }
    }

    /** Status 9 stops many boards for good, and an empty store may be one that is about to be restored. */
    @Test
    void aTokenIsCalledInvalidOnlyOnceSomeDeviceExists() {
        try (Device device = node.endpoint().device()) {
            device.request(29, "A".repeat(32), 19);
            device.expectClosed();
        }
        try (Account admin = Account.login(node.endpoint(), ADMIN);
                Device device = node.endpoint().device()) {
            admin.with(dashboard());
            device.request(29, "B".repeat(32), 9);
            device.ok(29, admin.token(0));
        }
    }
}
