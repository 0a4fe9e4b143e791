package io.pinrelay.admin.frame;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.handler.HttpException;
import java.util.Optional;

/** Keeps a page that asks for a password off connections that others can read. */
public record Detour(Guard guard) {
    /** Redirects to the TLS port, or refuses if there is none. Tells whether it had to. */
    public boolean sendsAway(HttpServerRequest request) {
        try {
            Optional<String> site = guard.detour(request);
            site.ifPresent(url -> request.response()
                    .setStatusCode(302)
                    .putHeader(HttpHeaders.LOCATION, url)
                    .end());
            return site.isPresent();
        } catch (HttpException e) {
            Errors.send(request.response(), e);
            return true;
        }
    }
}
