package io.pinrelay.admin.api;

import io.pinrelay.core.account.Caller;
import io.pinrelay.core.net.Origin;
import io.vertx.core.Future;

/** A request that has passed authentication and validation. */
public interface ApiRequest {
    Caller caller();

    Origin origin();

    Future<Void> audit(String action, String subject);
}
