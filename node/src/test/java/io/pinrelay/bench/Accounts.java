package io.pinrelay.bench;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.bench.Server.Tenant;
import io.pinrelay.e2e.AccountCopies;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Credentials;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Makes the accounts of a load: one as an app would, and the rest as copies in SQL, which need no password hashed. */
final class Accounts {
    /** The load generator numbers an account's devices by the same rule. */
    private static final int DEVICES_PER_DASHBOARD = 50;

    private Accounts() {}

    static List<Tenant> create(BenchNode node, Shape shape) throws IOException, SQLException {
        List<Tenant> tenants = new ArrayList<>();
        Credentials credentials;
        try (Account model = Account.register(node.endpoint())) {
            for (int first = 0; first < shape.devices(); first += DEVICES_PER_DASHBOARD) {
                model.with(dashboardFrom(first, shape));
            }
            // An account's first device settles its home.
            model.device(0);
            credentials = model.credentials();
            List<String> tokens = IntStream.range(0, shape.devices())
                    .mapToObj(n -> model.token(1 + n / DEVICES_PER_DASHBOARD, n % DEVICES_PER_DASHBOARD))
                    .toList();
            tenants.add(new Tenant(0, credentials.email(), credentials.hash(), tokens));
        }
        node.query(AccountCopies.statement(credentials.email(), shape.accounts() - 1)).stream()
                .map(AccountCopies.Device::of)
                .collect(groupingBy(
                        AccountCopies.Device::email,
                        LinkedHashMap::new,
                        mapping(AccountCopies.Device::token, toList())))
                .forEach((email, tokens) -> tenants.add(new Tenant(tenants.size(), email, credentials.hash(), tokens)));
        node.query("analyze");
        return tenants;
    }

    /** A chart shows V1 of every device. The rules are dealt to the devices and their pins, and no value fires one. */
    private static ObjectNode dashboardFrom(int first, Shape shape) {
        int count = Math.min(DEVICES_PER_DASHBOARD, shape.devices() - first);
        ObjectNode chart = chart(
                1, IntStream.range(0, count).mapToObj(id -> stream(id, "V1")).toArray(ObjectNode[]::new));
        ObjectNode dashboard = dashboard("devices: [], id: " + (1 + first / DEVICES_PER_DASHBOARD), chart);
        for (int id = 0; id < count; id++) {
            dashboard.withArray("devices").add(device(id));
            String[] rules = IntStream.iterate(first + id, rule -> rule < shape.rules(), rule -> rule + shape.devices())
                    .mapToObj(
                            rule -> when(1 + rule % shape.pins(), "type: 'GT', value: " + (100 + rule), set(200, "on")))
                    .toArray(String[]::new);
            if (rules.length > 0) {
                dashboard
                        .withArray("widgets")
                        .add(eventor(rules).put("id", 100 + id).put("deviceId", id));
            }
        }
        return dashboard;
    }
}
