package io.pinrelay.node.process;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh installation, in a folder that only the current user can enter. */
abstract class WithInstallation {
    @TempDir
    Path folder;

    Installation pinrelay;

    @BeforeEach
    void install() throws IOException {
        pinrelay = new Installation(folder);
        if (!isAboutStarting()) {
            pinrelay.quickToStart();
        }
    }

    /** Such tests get the JVM's options, the cache and the certificate that users do. */
    boolean isAboutStarting() {
        return false;
    }

    @AfterEach
    void uninstall() {
        pinrelay.close();
    }
}
