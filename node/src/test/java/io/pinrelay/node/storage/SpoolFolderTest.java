package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolFolderTest {
    private SpoolFolder spools;
    private Path values;

    @BeforeEach
    void writeAnUnlabelledSpool(@TempDir Path folder) throws IOException {
        spools = new SpoolFolder(folder);
        values = Files.writeString(spools.create().resolve("session.mv"), "first");
    }

    @Test
    void eachDatabaseFindsItsOwnSpoolAgain() throws IOException {
        spools.matchTo("one", false);
        assertThat(values).hasContent("first");

        spools.matchTo("two", true);
        assertThat(values).doesNotExist();
        Files.writeString(values, "second");
        spools.matchTo("two", true);
        assertThat(values).hasContent("second");

        spools.matchTo("one", false);
        assertThat(values).hasContent("first");
    }

    @Test
    void aRestoredDatabaseNeverTakesAnUnlabelledSpool() throws IOException {
        spools.matchTo("one", true);
        assertThat(values).doesNotExist();
    }
}
