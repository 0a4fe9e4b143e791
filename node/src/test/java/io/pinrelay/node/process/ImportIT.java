package io.pinrelay.node.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.legacy.LegacyServer;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ImportIT extends WithInstallation {
    @Test
    void importsBeforeTheFirstStartWhichStillMakesTheAdmin() throws Exception {
        LegacyServer legacy = LegacyServer.copyOfSample(folder.resolve("blynk"));
        assertThat(pinrelay.run("import", "legacy", ".").failsInOneLine()).endsWith("Did you mean ./blynk?");
        assertThat(pinrelay.run("import", "legacy", "blynk", "--dry-run").succeeds())
                .contains("2 new", "23 records");
        assertThat(pinrelay.dataFolder()).doesNotExist();

        pinrelay.withPostgresUnpacked();
        Files.writeString(legacy.fileOf("eve@example.com"), "{");
        Program partly = pinrelay.run("import", "legacy", "blynk");
        assertThat(partly.exitStatus()).isOne();
        assertThat(partly.output()).contains("problem: eve@example.com.Blynk.user", "2 new", "the rest is imported");

        Program node =
                pinrelay.with("PINRELAY_ADMIN_PASSWORD", "the-first-admin").run();
        Endpoint endpoint = node.endpoint();
        endpoint.app()
                .login(Credentials.of("admin@pinrelay.local", "the-first-admin"))
                .close();
        endpoint.app().login(Credentials.of("bob@example.com", "bob-pass-2")).close();
        endpoint.device().login("9H6sRDA2Pv-9wC0Y2CUxES5EGcJpb4FA").close();

        Files.delete(legacy.fileOf("eve@example.com"));
        assertThat(pinrelay.run("import", "legacy", "blynk").succeeds()).contains("2 unchanged");
        node.stop();
    }
}
