package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;

/** The account that the document's examples fit. It lives at the cluster's home, and calls the other node. */
final class ApiFixture implements AutoCloseable {
    final String email;
    Api api;
    Account account;
    Device device;

    private final TestCluster cluster;
    private final Api admin;
    private final String name;
    private final int value;

    /** The name is in all that the account owns, so that a leak shows. */
    ApiFixture(TestCluster cluster, Api admin, String name, int value) {
        this.cluster = cluster;
        this.admin = admin;
        this.name = name;
        this.value = value;
        email = name + "@example.com";
    }

    /** The account itself is made anew only if its login has ended, or it has moved. */
    ApiFixture afresh() {
        if (account == null || api.get("/me").status() != 200 || !isAtHome()) {
            close();
            account = cluster.home.newAccount(Credentials.of(email, Api.PASSWORD));
            cluster.keepAccountsWhereTheyAre();
            api = Api.login(cluster.other.endpoint(), account);
        }
        account.app().drain();
        for (JsonNode dashboard : account.app().load("").path("dashBoards")) {
            account.app().send(23, 2, dashboard.get("id").asText());
        }
        account.app().drain();
        account.with(dashboard(
                "name: '%1$s at home', tags: [{id: 100000, name: '%1$s tag', deviceIds: [0]}]".formatted(name),
                onPin("SLIDER", 1, "V1", "max: 100, label: '" + name + " slider'")));
        device = account.device(0);
        device.write("vw·1·" + value);
        return this;
    }

    boolean isAtHome() {
        return api.get("/me").ok().get("node").asText().equals("home");
    }

    @Override
    public void close() {
        if (account != null) {
            account.close();
            account = null;
        }
        admin.delete("/users/" + email);
    }
}
