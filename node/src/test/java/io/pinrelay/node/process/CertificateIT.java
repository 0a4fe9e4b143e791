package io.pinrelay.node.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.SelfSigned;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import org.junit.jupiter.api.Test;

class CertificateIT extends WithInstallation {
    @Override
    boolean isAboutStarting() {
        return true;
    }

    @Test
    void aRenewalIsServedOnceBothFilesAgreeAndDropsNobody() throws Exception {
        Certificate old = SelfSigned.create(List.of("relay.example.com"));
        Certificate renewed = SelfSigned.create(List.of("relay.example.com"));
        Path chain = Files.writeString(folder.resolve("chain.pem"), old.chain());
        Path key = Files.writeString(folder.resolve("key.pem"), old.key());
        Program node =
                pinrelay.withPostgresUnpacked().run("--tls-cert=chain.pem", "--tls-key=key.pem", "--registration=open");
        Endpoint endpoint = node.endpoint();
        assertThat(served(endpoint)).isEqualTo(old.fingerprint());

        try (Account connected = Account.register(endpoint)) {
            App app = connected.app();
            Files.writeString(chain, renewed.chain().substring(0, 300));
            node.awaitOutput("Keeping the old certificate: .*chain.pem");
            assertThat(served(endpoint)).isEqualTo(old.fingerprint());

            Files.writeString(chain, renewed.chain());
            node.awaitOutput("Keeping the old certificate: .*does not belong");
            assertThat(served(endpoint)).isEqualTo(old.fingerprint());

            Files.writeString(key, renewed.key());
            node.awaitOutput("Now serving");
            // The event loops take turns at accepting.
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
                assertThat(served(endpoint)).isEqualTo(renewed.fingerprint());
            }
            app.expectNothing();
        }
    }

    @Test
    void theGeneratedCertificateFollowsTheEntryHost() throws Exception {
        Program first = pinrelay.withPostgresUnpacked().run("--entry-host=a.example.com");
        X509Certificate original = first.endpoint().certificate();
        assertThat(original.getSubjectAlternativeNames())
                .contains(List.of(2, "a.example.com"), List.of(2, "localhost"), List.of(7, "127.0.0.1"));
        first.stop();

        Program renamed = pinrelay.run("--entry-host=b.example.com");
        assertThat(renamed.endpoint().certificate().getSubjectAlternativeNames())
                .contains(List.of(2, "b.example.com"));
        renamed.stop();

        assertThat(pinrelay.run("--entry-host=a.example.com").endpoint().certificate())
                .isEqualTo(original);
    }

    static String served(Endpoint endpoint) throws Exception {
        return Certificate.fingerprintOf(endpoint.certificate());
    }
}
