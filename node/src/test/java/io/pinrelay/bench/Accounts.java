package io.pinrelay.bench;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.bench.Server.Tenant;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Credentials;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes the accounts of a load: one as an app would, and the rest as copies in SQL, which need no password hashed. */
final class Accounts {
    /** The load generator numbers an account's devices by the same rule. */
    private static final int DEVICES_PER_DASHBOARD = 50;

    /** A key is an account's id and a 24-bit counter, so a copy keeps the counter. A row is an address and its tokens. */
    private static final String COPY = """
            with model as (
                select * from session.account where email = '%1$s'
            ), accounts as (
                insert into session.account (email, app_name, password_hash, admin, revision, keys_used)
                select n || '-' || email, app_name, password_hash, false, revision, keys_used
                from model, generate_series(1, %2$d) as n
                returning id, email
            ), documents as (
                select dashboard.id as dashboard, document::jsonb from session.dashboard join model on account = model.id
            ), devices as materialized (
                select id as account, email, dashboard, place, device || jsonb_build_object(
                    'key', id << 24 | ((device->>'key')::bigint & 16777215),
                    'series', id << 24 | ((device->>'series')::bigint & 16777215),
                    'token', md5(random()::text)) as device
                from accounts, documents, jsonb_array_elements(document->'devices') with ordinality as list (device, place)
            ), dashboards as (
                insert into session.dashboard (account, id, document)
                select account, dashboard, document || jsonb_build_object('devices', list)
                from (select account, dashboard, jsonb_agg(device order by place) as list from devices group by 1, 2) as lists
                join documents using (dashboard)
            ), targets as (
                insert into session.target (key, account, dashboard, id, token_hash)
                select (device->>'key')::bigint, account, dashboard, (device->'spec'->>'id')::int,
                       encode(sha256((device->>'token')::bytea), 'hex')
                from devices
            ), placements as (
                insert into routing.placement
                select (jsonb_populate_record(placement, jsonb_build_object('account', accounts.id))).*
                from routing.placement join model on account = model.id, accounts
            )
            select email || ' ' || string_agg(device->>'token', ' ' order by dashboard, place)
            from devices group by account, email order by account
            """;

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
        for (String row : node.query(COPY.formatted(credentials.email(), shape.accounts() - 1))) {
            List<String> words = List.of(row.split(" "));
            tenants.add(
                    new Tenant(tenants.size(), words.getFirst(), credentials.hash(), words.subList(1, words.size())));
        }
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
