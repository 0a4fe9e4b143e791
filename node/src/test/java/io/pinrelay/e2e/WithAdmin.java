package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import org.junit.jupiter.api.BeforeEach;

/** Tests of the cluster in which an admin and a stranger call the node that is not the accounts' home. */
abstract class WithAdmin extends OnSharedCluster {
    /** Kept from test to test, since a login costs a slow hash. */
    private static String token;

    Api admin;
    Api stranger;

    @BeforeEach
    void logInAsAdmin() {
        admin = new Api(other.endpoint(), token);
        if (admin.get("/me").status() != 200) {
            admin = Api.login(other.endpoint(), Api.ADMIN, TestNode.ADMIN_PASSWORD);
            token = admin.token();
        }
        stranger = Api.anonymous(other.endpoint());
    }

    static String email(Account account) {
        return account.credentials().email();
    }

    long idOf(Account account) {
        return cluster.postgres.number("select id from session.account where email = '%s'".formatted(email(account)));
    }

    void expectAppLogin(Credentials credentials, int status) {
        App app = closing(endpoint.app());
        app.send(2, 1, credentials.login());
        app.expectStatus(1, status);
    }

    void expectDeviceLogin(String token, int status) {
        var device = closing(endpoint.device());
        device.send(29, 1, token);
        device.expectStatus(1, status);
    }
}
