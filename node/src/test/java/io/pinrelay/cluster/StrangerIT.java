package io.pinrelay.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.pinrelay.cluster.scenario.HandOver;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bus and the tunnel talk only to those whom the cluster's authority has signed for. */
class StrangerIT extends OnSharedCluster {
    private static final String PASSWORD = "only-for-tests";

    enum Door {
        BUS,
        TUNNEL
    }

    @AfterEach
    void theClusterStillWorks() {
        HandOver.between(cluster, eu, us);
    }

    @ParameterizedTest
    @EnumSource
    void plainTextIsHungUpOn(Door door) throws IOException {
        try (Socket socket = knock(door)) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(US_ASCII));
            int alertLength = 7;
            assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThanOrEqualTo(alertLength);
        } catch (SocketException reset) {
            assertThat(reset).hasMessageContaining("reset");
        }
    }

    @ParameterizedTest
    @EnumSource
    void tlsWithoutACertificateIsRefused(Door door) throws Exception {
        assertRefused(door, null);
    }

    @ParameterizedTest
    @EnumSource
    void tlsWithACertificateFromANamesakeOfTheAuthorityIsRefused(Door door, @TempDir Path folder) throws Exception {
        // A client offers only a certificate whose issuer has the name that the server asks for.
        String authority;
        try (SSLSocket socket = secure(door, null)) {
            socket.startHandshake();
            authority = ((X509Certificate) socket.getSession().getPeerCertificates()[0])
                    .getIssuerX500Principal()
                    .getName();
        }
        Path store = folder.resolve("stranger.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process making = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        authority,
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(making.waitFor()).isZero();
        var keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());

        assertRefused(door, keys.getKeyManagers());
    }

    /** In TLS 1.3 a client hears of its refusal at its first read. A stranger who is let in gets data or a time-out. */
    private void assertRefused(Door door, KeyManager[] identity) throws Exception {
        try (SSLSocket socket = secure(door, identity)) {
            assertThatThrownBy(() -> socket.getInputStream().read())
                    .isInstanceOfAny(SSLException.class, SocketException.class);
        }
    }

    private SSLSocket secure(Door door, KeyManager[] identity) throws Exception {
        var context = SSLContext.getInstance("TLS");
        context.init(identity, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
        return (SSLSocket) context.getSocketFactory().createSocket(knock(door), eu.address(), 0, true);
    }

    private Socket knock(Door door) throws IOException {
        Socket socket = eu.endpoint().connect(new Socket(), door == Door.BUS ? eu.busPort() : eu.tunnelPort());
        if (door == Door.TUNNEL) {
            // A trunk begins with the number of the event loop that it wants.
            socket.getOutputStream().write(0);
        }
        return socket;
    }
}
