package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.List;

/** Devices on public client libraries, unmodified. Each answers a write to V1 with {@code lamp} and the value on V2. */
final class Lamps {
    private static final Path SCRIPTS = Path.of("src/test/js").toAbsolutePath();

    private Lamps() {}

    /** {@code firmware.js}, on the npm package {@code blynk-library}. */
    static ThirdParty firmware(Endpoint node, boolean tls, String token, Path folder)
            throws IOException, GeneralSecurityException {
        ProcessBuilder command = script("blynk-library", "firmware.js");
        command.command().addAll(List.of(node.host(), Integer.toString(node.port(tls)), token));
        if (tls) {
            command.command().add(savedCertificate(node, folder).toString());
        }
        return new ThirdParty(command, folder);
    }

    /** {@code node-red/flows.json}, on {@code node-red-contrib-blynk-ws}. */
    static ThirdParty nodeRed(Endpoint node, boolean tls, String token, Path folder) throws IOException {
        ProcessBuilder command = script("node-red-contrib-blynk-ws", "node_modules/node-red/red.js");
        String home = Files.createTempDirectory(folder, "node-red").toString();
        command.command().addAll(List.of("--settings", "node-red/settings.js", "--userDir", home, "--no-telemetry"));
        String url = (tls ? "wss://" : "ws://") + node.host() + ":" + node.port(tls) + "/websockets";
        command.environment().put("RELAY_URL", url);
        command.environment().put("RELAY_TOKEN", token);
        return new ThirdParty(command, folder);
    }

    private static ProcessBuilder script(String library, String file) {
        assertThat(SCRIPTS.resolve("node_modules").resolve(library))
                .as("the library that `npm ci` installs in %s", SCRIPTS)
                .isDirectory();
        return new ProcessBuilder("node", file).directory(SCRIPTS.toFile());
    }

    /** The library goes no further than the handshake with a server that it does not trust. */
    private static Path savedCertificate(Endpoint node, Path folder) throws IOException, GeneralSecurityException {
        Certificate certificate = node.certificate();
        String encoded = Base64.getMimeEncoder().encodeToString(certificate.getEncoded());
        return Files.writeString(
                Files.createTempFile(folder, "node", ".pem"),
                "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
    }
}
