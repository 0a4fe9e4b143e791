package io.pinrelay.session.http;

import static io.vertx.core.http.HttpHeaders.createOptimized;

import io.pinrelay.core.account.RefusedLogins.Reason;
import io.pinrelay.session.Sessions;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;

/**
 * The HTTP APIs whose only credential is a device's token. They stand in front of every router, so that no path with a
 * token in it reaches one that might log it.
 */
public final class DeviceApi implements Handler<HttpServerRequest> {
    private static final CharSequence ANYONE = createOptimized("*");
    private static final CharSequence NO_STORE = createOptimized("no-store");
    private static final CharSequence CONTENT_TYPE_OPTIONS = createOptimized("x-content-type-options");
    private static final CharSequence NO_SNIFF = createOptimized("nosniff");

    private final Sessions sessions;
    private final Api cloud;
    private final Api legacy;
    private final Handler<HttpServerRequest> next;

    private DeviceApi(Sessions sessions, Handler<HttpServerRequest> next) {
        Homes homes = new Homes(sessions.tokens(), sessions.accounts());
        Transfers transfers = new Transfers();
        Uploads uploads = new Uploads(homes, transfers);
        Downloads downloads = new Downloads(homes, transfers);
        cloud = new CloudApi(
                homes,
                uploads,
                new CloudHistory(homes, downloads, sessions.settings().proxies()));
        legacy = new LegacyApi(homes, uploads, downloads);
        this.sessions = sessions;
        this.next = next;
    }

    /** Serves the devices' paths, and passes all others on. */
    public static Handler<HttpServerRequest> before(Sessions sessions, Handler<HttpServerRequest> next) {
        return new DeviceApi(sessions, next);
    }

    @Override
    public void handle(HttpServerRequest request) {
        HttpServerResponse response = request.response();
        if (!response.writeQueueFull()) {
            dispatch(request);
            return;
        }
        // The client asks on without reading. Vert.x would let its answers pile up, but reads no further while one is
        // due.
        request.pause();
        response.drainHandler(taken -> {
            response.drainHandler(null);
            dispatch(request.resume());
        });
    }

    private void dispatch(HttpServerRequest request) {
        String path = String.valueOf(request.path());
        if (cloud.owns(path)) {
            serve(cloud, request, path);
        } else if (legacy.owns(path)) {
            serve(legacy, request, path);
        } else {
            next.handle(request);
        }
    }

    private void serve(Api api, HttpServerRequest request, String path) {
        // A GET writes here, so no cache may answer it.
        request.response()
                .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, ANYONE)
                .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE);
        if (HttpMethod.OPTIONS.equals(request.method())) {
            allowAnyPage(request.response());
            return;
        }
        Future<Reply> reply;
        try {
            reply = api.serve(request, path);
        } catch (RuntimeException refused) {
            reply = Future.failedFuture(refused);
        }
        reply.onFailure(cause -> noteIfRefused(request, cause));
        reply.onComplete(given -> send(request.response(), given), cause -> reject(api, request, Rejection.of(cause)));
    }

    private void noteIfRefused(HttpServerRequest request, Throwable cause) {
        if (Reason.of(cause) == Reason.INVALID_TOKEN) {
            sessions.refusedLogins()
                    .addRequest(sessions.settings().proxies().originOf(request), "http", Reason.INVALID_TOKEN);
        }
    }

    private static void allowAnyPage(HttpServerResponse preflight) {
        preflight
                .setStatusCode(204)
                .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, PUT, POST")
                .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type, *")
                .putHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "86400")
                .end();
    }

    private static void reject(Api api, HttpServerRequest request, Rejection rejection) {
        HttpServerResponse response = request.response();
        if (response.headWritten()) {
            // Only so can the client tell that a download is incomplete.
            request.connection().close();
            return;
        }
        if (rejection.status == 503) {
            response.putHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        if (!request.isEnded()) {
            // What is left of the body is dropped, so that the connection can go on.
            request.handler(null).resume();
        }
        send(response, api.error(rejection));
    }

    private static void send(HttpServerResponse response, Reply reply) {
        if (response.ended()) {
            return;
        }
        response.setStatusCode(reply.status());
        if (reply.type() == null) {
            response.end();
        } else {
            response.putHeader(HttpHeaders.CONTENT_TYPE, reply.type())
                    .putHeader(CONTENT_TYPE_OPTIONS, NO_SNIFF)
                    .end(reply.body());
        }
    }
}
