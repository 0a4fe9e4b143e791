package io.pinrelay.node.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CertificateFilesTest {
    private static final Certificate PAIR = SelfSigned.create(List.of("relay.example.com"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genrsa -out key.pem 2048",
                "genrsa -traditional -out key.pem 2048",
                "ecparam -name prime256v1 -genkey -out key.pem",
                "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384 -out key.pem"
            })
    void takesTheKeysThatOpensslMakes(String command) throws Exception {
        openssl(command);
        openssl("req -x509 -key key.pem -subj /CN=relay.example.com -out chain.pem");

        assertThat(openssl("x509 -in chain.pem -noout -fingerprint -sha256").strip())
                .endsWith("=" + load().fingerprint());
    }

    @Test
    void takesFilesAsEditorsSaveThem() throws IOException {
        List<UnaryOperator<String>> edits = List.of(
                text -> "\uFEFF" + text.replace("\n", "\r\n"),
                text -> text.replace("\n", "\r"),
                text -> "Bag Attributes\n    friendlyName: relay\n" + text.strip(),
                text -> text.indent(4).replace("\n", " \t\n\n"),
                text -> text.replace("\n", "\u00A0\n"),
                text -> PAIR.key() + PAIR.chain());
        for (UnaryOperator<String> edit : edits) {
            write(edit.apply(PAIR.chain()), edit.apply(PAIR.key()));
            assertThat(load().fingerprint()).isEqualTo(PAIR.fingerprint());
        }
    }

    @Test
    void namesWhatIsWrongWithAPair() throws Exception {
        assertRefused("chain.pem: no such file");
        write(PAIR.chain(), SelfSigned.create(List.of("other.example.com")).key());
        assertRefused("does not belong");
        openssl("ecparam -name prime256v1 -genkey -out key.pem");
        assertRefused("does not belong");
        openssl("genrsa -aes128 -passout pass:hunter2 -out key.pem 2048");
        assertRefused("passphrase");
        write(PAIR.key(), PAIR.chain());
        assertRefused("holds no certificate");
        write(PAIR.chain(), "");
        assertRefused("holds no private key");
        write(PAIR.chain() + PAIR.chain().substring(0, 300), PAIR.key());
        assertRefused("not found");
    }

    @Test
    void handsOnARenewalOnceAndAgainIfTheServerFailed() throws IOException {
        write(PAIR.chain(), PAIR.key());
        CertificateFiles files = new CertificateFiles(folder.resolve("chain.pem"), folder.resolve("key.pem"));
        List<Certificate> served = new ArrayList<>();
        files.reload(served::add);

        Certificate renewed = SelfSigned.create(List.of("relay.example.com"));
        write(renewed.chain(), renewed.key());
        files.reload(_ -> {
            throw new IllegalStateException("the port is closed");
        });
        files.reload(served::add);
        files.reload(served::add);

        assertThat(served).extracting(Certificate::fingerprint).containsExactly(renewed.fingerprint());
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(this::load).isInstanceOf(StartFailure.class).hasMessageContaining(reason);
    }

    private void write(String chain, String key) throws IOException {
        Files.writeString(folder.resolve("chain.pem"), chain);
        Files.writeString(folder.resolve("key.pem"), key);
    }

    private Certificate load() {
        return new CertificateFiles(folder.resolve("chain.pem"), folder.resolve("key.pem")).current();
    }

    private String openssl(String arguments) throws IOException, InterruptedException {
        Path output = folder.resolve("openssl.txt");
        Process process = new ProcessBuilder(("openssl " + arguments).split(" "))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        assertThat(process.waitFor()).as(arguments).isZero();
        return Files.readString(output);
    }
}
