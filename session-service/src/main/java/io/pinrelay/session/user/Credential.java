package io.pinrelay.session.user;

import io.vertx.sqlclient.Row;
import java.time.Instant;

/**
 * What a login to an account is checked against.
 *
 * @param passwordHash empty for an invited user
 * @param changed rises whenever the password is set, or the account is disabled or enabled
 */
public record Credential(long account, UserName name, String passwordHash, boolean disabled, Instant changed) {
    /** Of the account table. */
    public static final String COLUMNS = "id, email, app_name, password_hash, disabled, access_changed_at";

    public static Credential of(Row row) {
        return new Credential(
                row.getLong("id"),
                new UserName(row.getString("email"), row.getString("app_name")),
                row.getString("password_hash"),
                row.getBoolean("disabled"),
                row.getOffsetDateTime("access_changed_at").toInstant());
    }

    public boolean isOlderThan(Credential other) {
        return changed.isBefore(other.changed);
    }
}
