package io.pinrelay.cluster.rig;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Makes accounts by the thousand, by copying a real one in SQL. No node and no cache has heard of the copies. */
public final class Fleet {
    /** A device, with the id of its series for V0. */
    public record Unit(String token, long series, Member home) {}

    /** A key is an account's id and a 24-bit counter, so a copy keeps the counter. */
    private static final String COPY = """
            with accounts as (
                insert into session.account (email, app_name, password_hash, admin, revision, keys_used)
                select '%2$s-' || n || '@example.com', app_name, password_hash, false, revision, keys_used
                from session.account, generate_series(1, %3$d) as n where id = %1$d
                returning id
            ), model as (
                select document::jsonb from session.dashboard where account = %1$d
            ), devices as materialized (
                select id as account, place, device || jsonb_build_object(
                    'key', id << 24 | ((device->>'key')::bigint & 16777215),
                    'series', id << 24 | ((device->>'series')::bigint & 16777215),
                    'token', md5(random()::text)) as device
                from accounts, model, jsonb_array_elements(document->'devices') with ordinality as list (device, place)
            ), dashboards as (
                insert into session.dashboard (account, id, document)
                select account, 1, (select document from model) || jsonb_build_object('devices', jsonb_agg(device order by place))
                from devices group by account
            ), targets as (
                insert into session.target (key, account, dashboard, id, token_hash)
                select (device->>'key')::bigint, account, 1, (device->'spec'->>'id')::int,
                       encode(sha256((device->>'token')::bytea), 'hex')
                from devices
            ), placements as (
                insert into routing.placement
                select (jsonb_populate_record(placement, jsonb_build_object('account', accounts.id))).*
                from routing.placement, accounts where placement.account = %1$d
            )
            select (device->>'token') || ' ' || (device->>'series') from devices
            """;

    private static final int PIN_BITS = 10;

    private Fleet() {}

    /** Accounts whose devices have long since settled on this home. */
    public static List<Unit> homedAt(Cluster cluster, Member home, int accounts, int devicesEach) {
        ObjectNode dashboard = dashboard();
        dashboard
                .putArray("devices")
                .addAll(IntStream.range(0, devicesEach)
                        .mapToObj(id -> device(id))
                        .toList());
        long model;
        try (Account account = Account.register(home.endpoint()).with(dashboard)) {
            account.device(0);
            model = cluster.postgres.number(
                    "select id from session.account where email = '%s'",
                    account.credentials().email());
        }
        List<Unit> units = cluster.postgres.column(COPY, model, UUID.randomUUID(), accounts).stream()
                .map(row -> row.split(" ", 2))
                .map(row -> new Unit(row[0], Long.parseLong(row[1]) << PIN_BITS | Board.PIN.index(), home))
                .toList();
        cluster.postgres.value("analyze");
        return units;
    }

    /** An equal share of the accounts on each node. */
    public static List<Unit> everywhere(Cluster cluster, int accounts, int devicesEach) {
        List<Member> nodes = cluster.members();
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> homedAt(cluster, nodes.get(i), (accounts + i) / nodes.size(), devicesEach))
                .flatMap(List::stream)
                .toList();
    }
}
