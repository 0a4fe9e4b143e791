package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.node.tls.SelfSigned;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.internal.VertxBootstrap;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.NetSocket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two handshakes may be under way. One loop takes the connections in the order in which they come. */
class HandshakesTest {
    private static final String HOST = "127.0.0.1";

    private final Vertx vertx = VertxBootstrap.create()
            .options(new VertxOptions().setEventLoopPoolSize(1))
            .transport(Transports.best(new Handshakes(2)))
            .serviceProviders(List.of())
            .init()
            .vertx();
    private final int plainPort = echoServer(new NetServerOptions());
    private final int tlsPort = echoServer(new NetServerOptions()
            .setSsl(true)
            .setKeyCertOptions(SelfSigned.create(List.of("localhost")).options())
            .setSslHandshakeTimeout(1)
            .setSslHandshakeTimeoutUnit(TimeUnit.HOURS));

    @AfterEach
    void stop() {
        vertx.close().await();
    }

    @Test
    void theOldestIsGivenUp() throws IOException {
        try (Socket oldest = connect(tlsPort);
                Socket _ = connect(tlsPort);
                Socket _ = connect(tlsPort)) {
            assertThat(oldest.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void plainConnectionsAndFinishedHandshakesDoNotCount() {
        NetClient client = vertx.createNetClient();
        NetSocket slow = client.connect(tlsPort, HOST).await();
        for (int i = 0; i < 3; i++) {
            echo(client.connect(plainPort, HOST).await());
            echo(secure(client.connect(tlsPort, HOST).await()));
        }

        assertThat(echo(secure(slow))).isEqualTo("hello");
    }

    private int echoServer(NetServerOptions options) {
        return vertx.createNetServer(options)
                .connectHandler(socket -> socket.handler(socket::write))
                .exceptionHandler(_ -> {})
                .listen(0, HOST)
                .await()
                .actualPort();
    }

    private static Socket connect(int port) throws IOException {
        Socket socket = new Socket(InetAddress.ofLiteral(HOST), port);
        socket.setSoTimeout(30_000);
        return socket;
    }

    private static NetSocket secure(NetSocket socket) {
        socket.upgradeToSsl(new ClientSSLOptions().setTrustAll(true).setHostnameVerificationAlgorithm(""))
                .await();
        return socket;
    }

    private static String echo(NetSocket socket) {
        Promise<String> answer = Promise.promise();
        socket.handler(bytes -> answer.tryComplete(bytes.toString()));
        return socket.write("hello").compose(_ -> answer.future()).await();
    }
}
