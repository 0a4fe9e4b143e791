package io.pinrelay.e2e;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Dashboards;
import io.pinrelay.e2e.client.Endpoint;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Tests that make accounts and clients of their own, which are closed after each. */
abstract class WithAccounts {
    private final List<AutoCloseable> opened = new ArrayList<>();

    /** Where accounts are registered. */
    Endpoint endpoint;

    @AfterEach
    void closeClients() throws Exception {
        for (AutoCloseable client : opened) {
            client.close();
        }
    }

    /** Closes this when the test ends. */
    <T extends AutoCloseable> T closing(T client) {
        opened.add(client);
        return client;
    }

    /** An account whose making the test does not care about. A subclass may know a quicker way. */
    Account emptyAccount() {
        return registeredAccount();
    }

    /** An empty account that an app has registered, with a password that is hashed at full cost. */
    final Account registeredAccount() {
        return closing(Account.register(endpoint));
    }

    /** An account with these widgets on its active dashboard 1, which has devices 0 and 1. */
    Account account(ObjectNode... widgets) {
        return account("", widgets);
    }

    Account account(String dashboardFields, ObjectNode... widgets) {
        return emptyAccount().with(Dashboards.dashboard(dashboardFields, widgets));
    }

    Account inactiveAccount(ObjectNode... widgets) {
        return emptyAccount().withInactive(Dashboards.dashboard(widgets));
    }
}
