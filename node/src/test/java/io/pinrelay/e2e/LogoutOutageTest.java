package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A node recalls the login tokens that are in use, for the time when Postgres is away. */
class LogoutOutageTest extends WithAccounts {
    @Test
    void aTokenThatHasLoggedOutIsNotRecalled() throws IOException {
        TestPostgres postgres = new TestPostgres();
        try (TestNode node = new TestNode(TestNode.generousWith(Map.of("PINRELAY_DATABASE_URL", postgres.url())))) {
            endpoint = node.endpoint();
            Account account = emptyAccount();
            Api staying = Api.login(endpoint, account);
            Api leaving = Api.login(endpoint, account);
            logIn(account, staying, 200);
            logIn(account, leaving, 200);
            leaving.post("/logout").ok();

            postgres.goDown();
            try {
                logIn(account, staying, 200);
                logIn(account, leaving, 19);
            } finally {
                postgres.comeBack();
            }
        }
    }

    private void logIn(Account account, Api api, int status) {
        // One that stayed would have its token checked again, and so forgotten in any case.
        try (App browser = endpoint.webSocketApp()) {
            browser.send(2, 1, account.credentials().email() + "·" + api.token());
            browser.expectStatus(1, status);
            if (status == 200) {
                browser.expect(17, 1, "rate·100000");
                browser.hangUp();
            }
        }
    }
}
