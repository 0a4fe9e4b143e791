package io.pinrelay.node.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.storage.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two commands as an operator meets them. */
class BackupIT {
    private static TestDatabase database;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        database = new TestDatabase(folder);
        Migrations.apply(database.url());
        database.sql("insert into node.public_name values ('relay.example.com')");
    }

    @AfterAll
    static void stop() throws IOException {
        database.close();
    }

    @Test
    void restoreMakesADataFolderAndThenWantsConsent() throws Exception {
        Site.backUp(database.url(), folder.resolve("relay.backup"));
        try (Installation pinrelay = new Installation(folder).quickToStart()) {
            Files.writeString(folder.resolve("notes.txt"), "Monday: took a backup");
            assertThat(pinrelay.run("restore", "notes.txt").failsInOneLine()).contains("is not a Pinrelay backup");
            assertThat(pinrelay.dataFolder()).doesNotExist();

            assertThat(pinrelay.run("restore", "relay.backup").succeeds()).startsWith("Restored ");
            assertThat(pinrelay.run("restore", "relay.backup").failsInOneLine()).contains("add --yes");
            assertThat(pinrelay.run("backup", "again.backup").succeeds()).startsWith("Wrote again.backup");
            assertThat(pinrelay.postgres()).isEmpty();

            List<String> original = Contents.portable(database.url());
            database.sql("update node.public_name set name = 'later.example.com'");
            pinrelay.run("restore", "again.backup", "--yes", "--database-url", database.setting())
                    .succeeds();
            assertThat(Contents.portable(database.url())).isEqualTo(original);
        }
    }

    @Test
    void sigtermOrAFullDiskLeavesNoFile() throws Exception {
        Path backups = Files.createDirectory(folder.resolve("backups"));
        try (Installation pinrelay =
                new Installation(folder).quickToStart().with("PINRELAY_DATABASE_URL", database.setting())) {
            try (Connection obstacle = database.connect()) {
                obstacle.createStatement().execute("begin; lock table session.cell");
                Program backup = pinrelay.run("backup", "backups/relay.backup");
                await().atMost(Program.PATIENCE)
                        .untilAsserted(() -> assertThat(backups).isNotEmptyDirectory());
                ProcessHandle.of(backup.pid()).orElseThrow().destroy();
                assertThat(backup.failsInOneLine()).contains("interrupted");
            }
            assertThat(backups).isEmptyDirectory();

            // A limit on the size of files fails a write as a full disk does, and needs no privilege.
            pinrelay.through("bash", "-c", "ulimit -f 2 && exec \"$@\"", "bash");
            assertThat(pinrelay.run("backup", "backups/relay.backup").failsInOneLine())
                    .contains("cannot write backups/relay.backup");
            assertThat(backups).isEmptyDirectory();
        }
    }
}
