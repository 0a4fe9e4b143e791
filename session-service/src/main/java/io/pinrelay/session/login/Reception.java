package io.pinrelay.session.login;

import io.vertx.core.Future;

/** Takes a client that logs in to its account. The link waits meanwhile, and a failure is its answer. */
public interface Reception {
    Future<Void> admit(Login login);
}
