package io.pinrelay.core.account;

/** The user who makes a request of the web API. */
public record Caller(long account, String email, String app, boolean admin) {
    /** How the audit log names it. The address alone would let an account in another app pass for this one. */
    public String label() {
        return User.label(email, app);
    }
}
