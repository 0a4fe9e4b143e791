package io.pinrelay.core.account;

import java.time.Instant;

/**
 * An account as an admin sees it.
 *
 * @param app the app that it was made in; an address may have an account in each
 * @param invited whether it has yet to choose its first password
 */
public record User(
        long account, String email, String app, boolean admin, boolean disabled, boolean invited, Instant created) {
    public static final String USUAL_APP = "Blynk";

    /** How the audit log names it. */
    public String label() {
        return label(email, app);
    }

    public static String label(String email, String app) {
        return app.equals(USUAL_APP) ? email : email + " (" + app + ")";
    }
}
