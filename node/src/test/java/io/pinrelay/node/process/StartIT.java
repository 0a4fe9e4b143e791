package io.pinrelay.node.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class StartIT extends WithInstallation {
    @Override
    boolean isAboutStarting() {
        return true;
    }

    @Test
    void theFirstStartTellsHowToGetInAndTheSecondKeepsThePasswordToItself() throws Exception {
        Program first = pinrelay.run();
        Endpoint endpoint = first.endpoint();
        Credentials admin = adminOf(first);
        String fingerprint = first.awaitOutput("SHA-256 +(\\S+)");

        Account.login(endpoint, admin).close();
        assertThat(CertificateIT.served(endpoint)).isEqualTo(fingerprint);
        assertThat(get(endpoint, "/healthz")).isEqualTo(200);
        assertThat(get(endpoint, "/readyz")).isEqualTo(200);
        assertThat(get(endpoint, "/elsewhere")).isEqualTo(404);
        assertThat(Files.getPosixFilePermissions(pinrelay.dataFolder()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(pinrelay.run("serve").failsInOneLine()).contains("another node is running on the data folder");
        Account.login(endpoint, admin).close();
        assertThat(pinrelay.postgres()).isPresent();

        first.stop();
        assertThat(first.output()).doesNotContain("WARN", "ERROR");
        assertThat(pinrelay.postgres()).isEmpty();

        Program second = pinrelay.run();
        Account.login(second.endpoint(), admin).close();
        second.stop();
        assertThat(second.output()).contains(fingerprint).doesNotContain("password");
    }

    @Test
    void aPortInUseCostsNeitherThePasswordNorAStrayPostgres() throws Exception {
        pinrelay.withPostgresUnpacked();
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());
            assertThat(pinrelay.run("--ports", port).failsInOneLine()).contains(port);
        }
        assertThat(pinrelay.postgres()).isEmpty();

        Program node = pinrelay.run();
        Account.login(node.endpoint(), adminOf(node)).close();
    }

    @Test
    void runsWithoutRootButNotInAFolderThatItCannotWrite() throws Exception {
        pinrelay.withoutRoot();
        Path locked = Files.createDirectory(
                folder.resolve("locked"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r-xr-xr-x")));
        assertThat(pinrelay.run("--data-dir", locked.toString()).failsInOneLine())
                .endsWith(locked + ": it is not writable");
        assertThat(pinrelay.run("--data-dir", locked + "/data").failsInOneLine())
                .endsWith(locked + "/data: permission denied");

        Program node = pinrelay.run();
        Account.login(node.endpoint(), adminOf(node)).close();
        node.stop();
    }

    @Test
    void aMistakeIsOneLineWithoutAPassword() throws Exception {
        assertThat(pinrelay.run("serve", "--message-rate=fast").failsInOneLine())
                .contains("--message-rate", "fast");
        assertThat(pinrelay.run("--admin-pasword", "hunter2").failsInOneLine())
                .contains("--admin-pasword")
                .doesNotContain("hunter2");
        assertThat(pinrelay.run("sevre").failsInOneLine()).contains("unknown command sevre");
        assertThat(pinrelay.with("PINRELAY_PORT", 80).run().failsInOneLine()).contains("PINRELAY_PORT is not");
        assertThat(pinrelay.with("JAVA_HOME", folder).run().failsInOneLine()).contains("install JDK 25");
        assertThat(pinrelay.dataFolder()).doesNotExist();
    }

    static Credentials adminOf(Program node) {
        return Credentials.of(node.awaitOutput("Admin e-mail +(\\S+)"), node.awaitOutput("Admin password +(\\S+)"));
    }

    static int get(Endpoint endpoint, String path) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + endpoint.plainPort() + path));
        return HttpClient.newHttpClient()
                .send(request.build(), BodyHandlers.discarding())
                .statusCode();
    }
}
