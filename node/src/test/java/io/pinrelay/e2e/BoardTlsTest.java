package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.stream.IntStream;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an ESP8266 with BearSSL and an ESP32 with mbedTLS need of a node's TLS. */
class BoardTlsTest extends OnSharedCluster {
    @Test
    void everyNodeServesOneCertificateThatBothCanCheck() throws Exception {
        X509Certificate certificate = home.endpoint().certificate();
        assertThat(other.endpoint().certificate()).isEqualTo(certificate);

        assertThat(certificate.getSigAlgName()).isEqualTo("SHA256withRSA");
        assertThat(((RSAPublicKey) certificate.getPublicKey()).getModulus().bitLength())
                .isEqualTo(2048);
        // BearSSL refuses a critical extension that it does not know, and mbedTLS 2 finds an address only among the
        // names.
        assertThat(certificate.getCriticalExtensionOIDs()).isEmpty();
        assertThat(certificate.getSubjectAlternativeNames()).contains(List.of(7, "127.0.0.1"), List.of(2, "127.0.0.1"));
    }

    /** BearSSL ends at TLS 1.2. The last row is all that an ESP8266 built with "Basic SSL ciphers" offers. */
    @ParameterizedTest
    @CsvSource({
        "ECDHE-RSA-CHACHA20-POLY1305, X25519",
        "ECDHE-RSA-AES128-GCM-SHA256, P-256",
        "AES128-SHA256:AES256-SHA256:AES128-SHA:AES256-SHA, P-256"
    })
    void theirCiphersAreAccepted(String ciphers, String curve, @TempDir Path folder) throws Exception {
        String command = "openssl s_client -brief -tls1_2 -sigalgs RSA+SHA256 -cipher %s -curves %s -connect %s:%d"
                .formatted(ciphers, curve, endpoint.host(), endpoint.tlsPort());
        assertThat(new ThirdParty(new ProcessBuilder(command.split(" ")), folder).result())
                .contains("CONNECTION ESTABLISHED");
    }

    /** Blynk's library gives BearSSL 2 KiB for a record, and a longer one ends the connection. */
    @Test
    void noRecordForADeviceIsOver2048Bytes() throws IOException {
        Account account = account();
        String[] values = IntStream.range(10, 60)
                .mapToObj(pin -> "vw·" + pin + "·" + "x".repeat(200))
                .toArray(String[]::new);
        account.device(0).write(values);

        // At the other node the first login is redirected, and the second tunnelled.
        closing(other.endpoint().device()).request(29, account.token(0));
        for (TestNode node : List.of(home, other)) {
            SSLSocket socket = closing(node.endpoint().tlsSocket());
            Device board = new Device(socket).login(account.token(0));
            board.send(16, 3, "");

            // The JDK reads one record at a time.
            byte[] buffer = new byte[16_384];
            for (int left = values.length * (5 + values[0].length()); left > 0; ) {
                int size = socket.getInputStream().read(buffer);
                assertThat(size).isBetween(1, 2048);
                left -= size;
            }
        }
    }
}
