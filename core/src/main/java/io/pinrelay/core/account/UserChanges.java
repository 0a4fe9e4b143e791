package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Makes, changes and deletes accounts. A new password ends the account's logins, and disabling or deleting it ends all
 * its connections. Whatever would leave no admin who can log in is refused.
 */
public interface UserChanges {
    /**
     * Gives the new account's id.
     *
     * @param password null for someone who is invited to choose one
     */
    Future<Long> add(String email, String app, @Nullable String password, boolean admin);

    /** A stranger makes an account, if registration is open. */
    Future<Long> register(String email, String app, String password, InetAddress from);

    /** Null leaves a part as it is. */
    Future<Void> change(long account, @Nullable Boolean admin, @Nullable Boolean disabled);

    /** Refuses unless this is the account's password. A wrong one counts as it does at a login. */
    Future<Void> confirm(User user, String password, InetAddress from);

    /** Confirms the present password, and refuses too if another is set meanwhile. */
    Future<Void> changePassword(User user, String present, String next, InetAddress from);

    /** Also revokes the API keys, which a thief may have made. */
    Future<Void> resetPassword(User user, String password);

    /** With its dashboards, tokens, history and jobs. */
    Future<Void> delete(long account);
}
