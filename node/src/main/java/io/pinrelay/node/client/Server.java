package io.pinrelay.node.client;

import io.pinrelay.node.Host;
import io.pinrelay.node.tls.Certificate;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetSocket;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/**
 * The node that a client talks to. With a fingerprint, that alone decides whether its certificate is trusted. Keep it
 * for as long as its connections: Vert.x closes those of a client that has been collected.
 */
public final class Server {
    private final NetClient client;
    private final String host;
    private final int port;
    private final @Nullable String fingerprint;

    public Server(Vertx vertx, String host, int port, boolean tls, @Nullable String fingerprint) {
        this(
                vertx.createNetClient(new NetClientOptions()
                        .setConnectTimeout(10_000)
                        .setSsl(tls)
                        .setTrustAll(fingerprint != null)
                        .setHostnameVerificationAlgorithm(fingerprint == null ? "HTTPS" : "")),
                host,
                port,
                fingerprint);
    }

    private Server(NetClient client, String host, int port, @Nullable String fingerprint) {
        this.client = client;
        this.host = host;
        this.port = port;
        this.fingerprint = fingerprint;
    }

    /** Another node of the same cluster, reached and trusted in the same way. */
    Server at(String otherHost, int otherPort) {
        return new Server(client, otherHost, otherPort, fingerprint);
    }

    Future<NetSocket> connect() {
        return client.connect(port, host)
                .compose(socket -> isTrusted(socket)
                        ? Future.succeededFuture(socket)
                        : socket.close().transform(closed -> Future.failedFuture("its fingerprint is another")));
    }

    private boolean isTrusted(NetSocket socket) {
        try {
            return fingerprint == null
                    || Certificate.fingerprintOf(
                                    (X509Certificate) socket.peerCertificates().get(0))
                            .replace(":", "")
                            .equalsIgnoreCase(fingerprint.replace(":", ""));
        } catch (GeneralSecurityException | SSLPeerUnverifiedException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return Host.withPort(host, port);
    }
}
