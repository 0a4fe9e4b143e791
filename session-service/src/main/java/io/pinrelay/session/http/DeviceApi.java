package io.pinrelay.session.http;

import io.pinrelay.session.Sessions;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;

/** What devices and scripts ask over HTTP with a device's token. */
public final class DeviceApi {
    private DeviceApi() {}

    /** A handler for one event loop, which passes on the requests that are not its own. */
    public static Handler<HttpServerRequest> before(Sessions sessions, Handler<HttpServerRequest> next) {
        return next;
    }
}
