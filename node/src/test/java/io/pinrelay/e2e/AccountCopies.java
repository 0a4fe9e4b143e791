package io.pinrelay.e2e;

import java.util.List;

/** Makes accounts by the thousand, by copying a real one in SQL. No node and no cache has heard of the copies. */
public final class AccountCopies {
    /** A device of one of the copies, as a row of the {@link #statement} gives it. */
    public record Device(String email, String token, long series) {
        public static Device of(String row) {
            List<String> words = List.of(row.split(" "));
            return new Device(words.get(0), words.get(1), Long.parseLong(words.get(2)));
        }
    }

    /** A key is an account's id and a 24-bit counter, so a copy keeps the counter. */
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
            select concat_ws(' ', email, device->>'token', device->>'series')
            from devices order by account, dashboard, place
            """;

    private AccountCopies() {}

    public static String statement(String modelEmail, int copies) {
        return COPY.formatted(modelEmail, copies);
    }
}
