package io.pinrelay.job;

import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A web server on loopback that notes what it gets. A path that it was told nothing about answers 200. */
final class Endpoint {
    record Call(String method, String uri, MultiMap headers, String body, String tlsName) {}

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final Map<String, Consumer<HttpServerRequest>> paths = new ConcurrentHashMap<>();
    private final HttpServer server;
    final AtomicInteger connections = new AtomicInteger();

    Endpoint(Vertx vertx) {
        this(vertx, new HttpServerOptions().setHost("127.0.0.1").setPort(0));
    }

    Endpoint(Vertx vertx, HttpServerOptions options) {
        server = vertx.createHttpServer(options.setHttp2ClearTextEnabled(false))
                .connectionHandler(connection -> {
                    connections.incrementAndGet();
                    connection.exceptionHandler(reset -> {});
                })
                .exceptionHandler(handshake -> {})
                .requestHandler(request -> request.body().onSuccess(body -> {
                    Consumer<HttpServerRequest> answer = paths.getOrDefault(request.path(), status(200));
                    calls.add(new Call(
                            request.method().name(),
                            request.uri(),
                            request.headers(),
                            body.toString(),
                            request.connection().indicatedServerName()));
                    answer.accept(request);
                }))
                .listen()
                .await();
    }

    static Consumer<HttpServerRequest> status(int status, String... headers) {
        return request -> {
            for (int i = 0; i < headers.length; i += 2) {
                request.response().putHeader(headers[i], headers[i + 1]);
            }
            request.response().setStatusCode(status).end();
        };
    }

    /** Gives the path's URL. */
    String on(String path, Consumer<HttpServerRequest> answer) {
        paths.put(path, answer);
        return url(path);
    }

    String hanging(String path) {
        return on(path, request -> {});
    }

    String url(String path) {
        return "http://127.0.0.1:" + port() + path;
    }

    int port() {
        return server.actualPort();
    }

    List<Call> calls() {
        return List.copyOf(calls);
    }

    List<String> uris() {
        return calls.stream().map(Call::uri).toList();
    }
}
