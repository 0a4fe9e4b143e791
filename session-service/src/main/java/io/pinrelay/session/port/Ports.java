package io.pinrelay.session.port;

import io.pinrelay.core.Hop;
import io.pinrelay.core.Limits;
import io.pinrelay.core.StartFailure;
import io.pinrelay.session.SessionService;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.Shard;
import io.pinrelay.session.http.DeviceApi;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.ServerSSLOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Listens. Every port serves every protocol, and every shard takes its turn at accepting and at TLS handshakes. */
public final class Ports extends VerticleBase {
    private static final int HTTP_IDLE_SECONDS = 60;

    /** Firmware does not back off, so a whole fleet knocks at once after an outage. The kernel may allow less. */
    private static final int ACCEPT_BACKLOG = 16_384;

    /** TCP's own probes, for a connection that switches them on: a dead client is found after about four minutes. */
    private static final int FIRST_PROBE_SECONDS = 120;

    private static final int PROBE_SECONDS = 15;
    private static final int PROBES = 8;

    /** One port, as a server on each shard. */
    private record Port(boolean tls, List<HttpServer> servers) {}

    private final SessionService service;
    private final PortSettings settings;
    private final Function<Vertx, Handler<HttpServerRequest>> http;
    private final List<Port> ports = new CopyOnWriteArrayList<>();

    public Ports(SessionService service, PortSettings settings, Function<Vertx, Handler<HttpServerRequest>> http) {
        this.service = service;
        this.settings = settings;
        this.http = http;
    }

    @Override
    public Future<?> start() {
        Future<Void> listening = Future.succeededFuture();
        for (int port : settings.plain()) {
            listening = listening.compose(previous -> listen(port, false));
        }
        for (int port : settings.tls()) {
            listening = listening.compose(previous -> listen(port, true));
        }
        return listening.recover(cause -> stop().transform(closed -> Future.failedFuture(cause)));
    }

    @Override
    public Future<?> stop() {
        return Future.join(ports.stream()
                .flatMap(port -> port.servers().stream())
                .map(HttpServer::close)
                .toList());
    }

    public List<Integer> plainPorts() {
        return numbers(false);
    }

    public List<Integer> tlsPorts() {
        return numbers(true);
    }

    /** New connections get this certificate; those that are open stay. */
    public Future<Void> useCertificate(KeyCertOptions certificate) {
        ServerSSLOptions ssl = options(true).setKeyCertOptions(certificate).getSslOptions();
        return Future.all(ports.stream()
                        .filter(Port::tls)
                        .map(port -> port.servers().getFirst().updateSSLOptions(ssl, true))
                        .toList())
                .mapEmpty();
    }

    private List<Integer> numbers(boolean tls) {
        return ports.stream()
                .filter(port -> port.tls() == tls)
                .map(port -> port.servers().getFirst().actualPort())
                .toList();
    }

    private Future<Void> listen(int number, boolean tls) {
        Sessions sessions = service.sessions();
        Port port = new Port(tls, new ArrayList<>());
        ports.add(port);
        // To Vert.x, servers that give the same negative number share one free port.
        int shared = number == 0 ? -ports.size() : number;
        Future<?> listening = Future.succeededFuture();
        for (Shard shard : sessions.shards().all()) {
            listening = listening
                    .compose(previous -> Hop.to(
                            shard.loop().context(),
                            () -> server(tls, shard, sessions).listen(shared, settings.bind())))
                    .map(port.servers()::add);
        }
        return listening.transform(result -> result.succeeded()
                ? Future.succeededFuture()
                : Future.failedFuture(new StartFailure(
                        "cannot listen on port " + number + ": "
                                + result.cause().getMessage(),
                        result.cause())));
    }

    private HttpServer server(boolean tls, Shard shard, Sessions sessions) {
        return vertx.createHttpServer(options(tls))
                .connectionHandler(connection -> Sniffer.install(connection, shard.loop(), sessions))
                .requestHandler(
                        WebSockets.before(sessions.settings().proxies(), DeviceApi.before(sessions, http.apply(vertx))))
                .exceptionHandler(failedHandshake -> {});
    }

    private HttpServerOptions options(boolean tls) {
        HttpServerOptions options = WebSockets.configure(new HttpServerOptions())
                .setHttp2ClearTextEnabled(false)
                .setIdleTimeout(HTTP_IDLE_SECONDS)
                .setAcceptBacklog(ACCEPT_BACKLOG);
        options.setTcpKeepAliveIdleSeconds(FIRST_PROBE_SECONDS)
                .setTcpKeepAliveIntervalSeconds(PROBE_SECONDS)
                .setTcpKeepAliveCount(PROBES);
        if (tls) {
            options.setSsl(true)
                    .setKeyCertOptions(settings.certificate())
                    .setSslHandshakeTimeout(Limits.LOGIN_MILLIS)
                    .setSslHandshakeTimeoutUnit(TimeUnit.MILLISECONDS);
            if (OpenSSLEngineOptions.isAvailable()) {
                options.setSslEngineOptions(new OpenSSLEngineOptions());
            }
        }
        return options;
    }
}
