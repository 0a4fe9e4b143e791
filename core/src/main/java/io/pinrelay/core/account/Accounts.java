package io.pinrelay.core.account;

import io.vertx.core.Future;

/** The way to any account from any node, for requests that come without a connection. Any thread may call it. */
public interface Accounts {
    /**
     * Serves the call at the account's home, waiting for a move if need be, and completes on the caller's context. A
     * {@code Refusal} comes back as it was thrown. After any other failure the call may or may not have taken effect.
     */
    <A> Future<A> call(long account, Call<A> call);
}
