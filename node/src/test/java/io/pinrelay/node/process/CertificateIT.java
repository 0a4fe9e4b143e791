package io.pinrelay.node.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.SelfSigned;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import org.junit.jupiter.api.Test;

class CertificateIT extends WithInstallation {
    @Test
    void aRenewalIsServedOnceBothFilesAgree() throws Exception {
        Certificate old = SelfSigned.create(List.of("relay.example.com"));
        Certificate renewed = SelfSigned.create(List.of("relay.example.com"));
        Path chain = Files.writeString(folder.resolve("chain.pem"), old.chain());
        Path key = Files.writeString(folder.resolve("key.pem"), old.key());
        Program node = pinrelay.run("--tls-cert=chain.pem", "--tls-key=key.pem");
        Endpoint endpoint = node.endpoint();
        assertThat(served(endpoint)).isEqualTo(old.fingerprint());

        Files.writeString(chain, renewed.chain());
        node.awaitOutput("Keeping the old certificate");
        assertThat(served(endpoint)).isEqualTo(old.fingerprint());

        Files.writeString(key, renewed.key());
        node.awaitOutput("Now serving");
        assertThat(served(endpoint)).isEqualTo(renewed.fingerprint());
    }

    @Test
    void theGeneratedCertificateFollowsTheEntryHost() throws Exception {
        Program first = pinrelay.run("--entry-host=a.example.com");
        X509Certificate original = leaf(first.endpoint());
        assertThat(original.getSubjectAlternativeNames())
                .contains(List.of(2, "a.example.com"), List.of(2, "localhost"), List.of(7, "127.0.0.1"));
        first.stop();

        Program renamed = pinrelay.run("--entry-host=b.example.com");
        assertThat(leaf(renamed.endpoint()).getSubjectAlternativeNames()).contains(List.of(2, "b.example.com"));
        renamed.stop();

        assertThat(leaf(pinrelay.run("--entry-host=a.example.com").endpoint())).isEqualTo(original);
    }

    static String served(Endpoint endpoint) throws Exception {
        return Certificate.fingerprintOf(leaf(endpoint));
    }

    private static X509Certificate leaf(Endpoint endpoint) throws Exception {
        try (var socket = endpoint.tlsSocket()) {
            // A resumed session would show the certificate of an earlier handshake.
            socket.getSession().invalidate();
            return (X509Certificate) socket.getSession().getPeerCertificates()[0];
        }
    }
}
