package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real firmware: the npm package {@code blynk-library}, unmodified, running {@code firmware.js}. */
class BlynkLibraryTest extends OnSharedNode {
    private static final Path SCRIPTS = Path.of("src/test/js");

    @TempDir
    Path folder;

    @Test
    void overTcp() throws Exception {
        exchangeValues(endpoint.plainPort());
    }

    @Test
    void overTls() throws Exception {
        exchangeValues(endpoint.tlsPort(), savedCertificate().toString());
    }

    private void exchangeValues(int port, String... certificate) throws Exception {
        assertThat(SCRIPTS.resolve("node_modules/blynk-library"))
                .as("the library that `npm ci` installs in %s", SCRIPTS.toAbsolutePath())
                .isDirectory();
        Account account = account(onPin("BUTTON", 1, "V1"), onPin("BUTTON", 2, "D13"));
        App app = account.app();
        app.request(20, "1-0·vw·1·set while offline", 7);

        var command = new ArrayList<>(
                List.of("node", "firmware.js", endpoint.host(), Integer.toString(port), account.token(0)));
        command.addAll(List.of(certificate));
        Process firmware = start(command);
        try {
            app.expect(4, 1, "1-0");
            expectWrite(app, "1-0·vw·2·lamp·set while offline");
            assertThat(app.json(50, "1·0").get("hardwareInfo").properties())
                    .containsAll(Json.object("blynkVersion: '0.5.4', boardType: 'js', buffIn: 4096")
                            .properties());

            for (String value : List.of("1", "255·128·0", "Grüße ☀", "x".repeat(4000))) {
                app.send(20, 2, "1-0·vw·1·" + value);
                expectWrite(app, "1-0·vw·2·lamp·" + value);
            }

            app.ok(33, "1·" + onPin("GAUGE", 3, "V3", "frequency: 60000"));
            node.advanceSeconds(1);
            expectWrite(app, "1-0·vw·3·21.5");
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + "\nThe firmware printed:\n" + Files.readString(log()), e);
        } finally {
            firmware.destroyForcibly().waitFor();
        }
        app.expect(71, 0, "1-0");
    }

    private Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(SCRIPTS.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start();
    }

    private Path log() {
        return folder.resolve("firmware.log");
    }

    /** The library goes no further than the handshake with a server that it does not trust. */
    private Path savedCertificate() throws Exception {
        try (var socket = endpoint.tlsSocket()) {
            Certificate[] chain = socket.getSession().getPeerCertificates();
            String encoded = Base64.getMimeEncoder().encodeToString(chain[chain.length - 1].getEncoded());
            return Files.writeString(
                    folder.resolve("node.pem"),
                    "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
        }
    }

    /** The library picks the ids. */
    private static void expectWrite(App app, String body) {
        Frame frame = app.receive();
        assertThat(frame).isEqualTo(Frame.of(20, frame.id(), body));
    }
}
