package io.pinrelay.session.user;

import io.vertx.sqlclient.Row;

/** What an account's password is checked against. The hash changes whenever the password is set. */
public record Credential(long account, UserName name, String passwordHash) {
    /** From a row of the account table. */
    public static Credential of(Row row) {
        return new Credential(
                row.getLong("id"),
                new UserName(row.getString("email"), row.getString("app_name")),
                row.getString("password_hash"));
    }
}
