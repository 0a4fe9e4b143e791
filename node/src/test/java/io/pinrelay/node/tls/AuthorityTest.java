package io.pinrelay.node.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetServerOptions;
import io.vertx.junit5.VertxExtension;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class AuthorityTest {
    private final Authority authority = Authority.create();

    @Test
    void admitsItsOwnNodesAlone(Vertx vertx) {
        assertThat(admits(vertx, authority.newIdentity())).isTrue();
        assertThat(admits(vertx, Authority.create().newIdentity())).isFalse();
    }

    @Test
    void aCertificateHoldsWhateverTheClocksSay() throws Exception {
        X509Certificate node = Pem.certificates(
                        authority.newIdentity().getCertValue().toString())
                .get(0);

        assertThat(node.getNotBefore()).isBefore(Instant.now().minus(Duration.ofDays(365)));
        assertThat(node.getNotAfter()).isAfter(Instant.now().plus(Duration.ofDays(3650)));
    }

    private boolean admits(Vertx vertx, KeyCertOptions identity) {
        NetServer server = vertx.createNetServer(new NetServerOptions()
                .setSsl(true)
                .setKeyCertOptions(authority.newIdentity())
                .setTrustOptions(authority.trust())
                .setClientAuth(ClientAuth.REQUIRED));
        Promise<Boolean> admitted = Promise.promise();
        server.connectHandler(socket -> admitted.tryComplete(true))
                .exceptionHandler(refused -> admitted.tryComplete(false))
                .listen(0, "127.0.0.1")
                .await();
        NetClient client = vertx.createNetClient(new NetClientOptions()
                .setSsl(true)
                .setHostnameVerificationAlgorithm("")
                .setKeyCertOptions(identity)
                .setTrustOptions(authority.trust()));
        client.connect(server.actualPort(), "127.0.0.1").onSuccess(socket -> socket.exceptionHandler(alert -> {}));
        boolean result = admitted.future().await();
        client.close().await();
        return result;
    }
}
