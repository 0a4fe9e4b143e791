package io.pinrelay.node.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The two commands as an operator meets them. */
class BackupIT extends WithDatabase {
    @Test
    void restoreMakesADataFolderAndThenWantsConsent() throws Exception {
        Site.backUp(url, file);
        try (Installation pinrelay = new Installation(folder)) {
            Files.writeString(folder.resolve("notes.txt"), "Monday: took a backup");
            assertThat(pinrelay.run("restore", "notes.txt").failsInOneLine()).contains("is not a Pinrelay backup");
            assertThat(pinrelay.dataFolder()).doesNotExist();

            assertThat(pinrelay.run("restore", "relay.backup").succeeds()).startsWith("Restored ");
            assertThat(pinrelay.run("restore", "relay.backup").input("yes\n").failsInOneLine())
                    .contains("add --yes");
            assertThat(pinrelay.run("backup", "again.backup").succeeds()).startsWith("Wrote again.backup");
            assertThat(pinrelay.postgres()).isEmpty();

            List<String> original = Contents.portable(url);
            addAccount("later@example.com");
            pinrelay.run("restore", "again.backup", "--yes", "--database-url", database.url())
                    .succeeds();
            assertThat(Contents.portable(url)).isEqualTo(original);
        }
    }

    @Test
    void sigtermOrAFullDiskLeavesNoFile() throws Exception {
        Path backups = Files.createDirectory(folder.resolve("backups"));
        try (Installation pinrelay = new Installation(folder).with("PINRELAY_DATABASE_URL", database.url())) {
            Program[] backup = new Program[1];
            database.holding("lock table " + SECOND_DAY, () -> {
                backup[0] = start(pinrelay);
                await().atMost(Program.PATIENCE).until(() -> database.waitsOn("lock table only"));
                assertThat(backups).isNotEmptyDirectory();
                ProcessHandle.of(backup[0].pid()).orElseThrow().destroy();
                await().atMost(Program.PATIENCE).until(() -> !backup[0].isAlive());
            });
            assertThat(backup[0].failsInOneLine()).contains("interrupted");
            assertThat(backups).isEmptyDirectory();

            // A limit on the size of files fails a write as a full disk does, and needs no privilege.
            pinrelay.through("bash", "-c", "ulimit -f 2 && exec \"$@\"", "bash");
            assertThat(start(pinrelay).failsInOneLine()).contains("cannot write backups/relay.backup");
            assertThat(backups).isEmptyDirectory();
        }
    }

    private static Program start(Installation pinrelay) {
        try {
            return pinrelay.run("backup", "backups/relay.backup");
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
