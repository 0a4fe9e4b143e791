package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.net.InetAddress;
import java.time.Instant;

/** Who a bearer token stands for. Postgres decides, so a token works, and ends, on all nodes at once. */
public interface Logins {
    record Login(Caller caller, String token, Instant expires) {}

    /** The app is the one that the account was made in, or empty for the usual one. */
    Future<Login> logIn(String email, String app, String password, InetAddress from);

    /** Takes a login token or an API key, and refuses one that is unknown, has expired or is a disabled user's. */
    Future<Caller> check(String token);

    /** The same, but a token that was in use here when Postgres went away stays good for as long as it is used. */
    Future<Caller> checkOrRecall(String token);

    /** Gives a login token its whole life again, and tells when it now ends. Refuses an API key. */
    Future<Instant> renew(String token);

    /** Refuses an API key, which ends only by being revoked. */
    Future<Void> logOut(String token);
}
