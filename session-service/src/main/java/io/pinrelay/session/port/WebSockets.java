package io.pinrelay.session.port;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.pinrelay.core.net.Proxies;
import io.pinrelay.protocol.Dialect;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The paths at which a request becomes a WebSocket. Vert.x shakes hands, and then makes way as for any other client. */
final class WebSockets {
    private static final String VERSION = "13";

    private WebSockets() {}

    /** Messages are a few bytes long, so compression would only cost memory. MQTT's clients insist on their sub-protocol. */
    static HttpServerOptions configure(HttpServerOptions options) {
        return options.setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setWebSocketSubProtocols(List.of("mqtt", "mqttv3.1"));
    }

    static Handler<HttpServerRequest> before(Proxies proxies, Handler<HttpServerRequest> next) {
        return request -> {
            Dialect dialect = dialectAt(request.path());
            if (dialect == null) {
                next.handle(request);
            } else if (request.headers().contains(HttpHeaders.UPGRADE, HttpHeaders.WEBSOCKET, true)
                    && VERSION.equals(request.getHeader(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
                Sniffer.of(request.connection()).upgrade(request, dialect, proxies.originOf(request));
            } else {
                request.response()
                        .setStatusCode(426)
                        .putHeader(HttpHeaders.UPGRADE, HttpHeaders.WEBSOCKET)
                        .putHeader(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION)
                        .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain")
                        .end("This is for WebSockets. A proxy must pass on the headers Upgrade and Connection.\n");
            }
        };
    }

    private static @Nullable Dialect dialectAt(@Nullable String path) {
        if (path == null) {
            return null;
        }
        int end = path.indexOf('/', 1);
        return switch (end < 0 ? path : path.substring(0, end)) {
            case "/websockets", "/websocket" -> Dialect.DEVICE;
            case "/dashws" -> Dialect.APP;
            case "/mqtt" -> Dialect.MQTT;
            default -> null;
        };
    }
}
