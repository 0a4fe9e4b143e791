package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.net.InetAddress;
import java.time.Instant;

/** One-time codes with which an invited or forgetful user chooses a password. */
public interface PasswordCodes {
    /** The app's page that takes a code, which may follow after a slash. As a fragment, it reaches no server's log. */
    String PAGE = "/#/password";

    /** It counts as mailed once the mail is queued. */
    record Code(String code, String link, Instant expires, boolean mailed) {}

    /**
     * For an admin to pass on. It is mailed too, if mail is set up.
     *
     * @param site how the admin reached us, such as {@code https://relay.example.com:9443}
     */
    Future<Code> issue(User user, String site);

    /** A stranger asks for one. It is only ever mailed. */
    Future<Void> request(String email, String app, InetAddress from);

    /** Sets the password, and tells whose it is. */
    Future<User> redeem(String code, String password, InetAddress from);
}
