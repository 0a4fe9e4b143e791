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
    }

    @AfterEach
    void uninstall() {
        pinrelay.close();
    }
}
