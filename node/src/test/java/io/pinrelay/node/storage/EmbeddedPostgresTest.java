package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedPostgresTest {
    private static Path folder;

    @BeforeAll
    static void startAfterAKillDuringTheFirstStart(@TempDir Path parent) throws IOException {
        folder = parent.resolve("it's a folder");
        Files.createDirectories(folder.resolve("postgres/data.draft-1/base"));
        Files.createDirectories(folder.resolve("postgres/" + PostgresPrograms.VERSION + ".draft-1/bin"));
        EmbeddedPostgres.join(folder).close();
    }

    @Test
    void isDurableAndPrivate() throws IOException {
        try (var database = new TestDatabase(folder)) {
            assertThat(database.sql("show fsync")).isEqualTo("on");
            assertThat(database.sql("show synchronous_commit")).isEqualTo("on");
            assertThat(database.sql("show listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(database.sql("select string_agg(distinct auth_method, ' ') from pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
            assertThat(PostgresPrograms.VERSION).startsWith(database.sql("show server_version") + ".");
            assertThat(folder.resolve("postgres")).isDirectoryNotContaining("glob:**draft*");

            DatabaseUrl guess = DatabaseUrl.parse("postgres://pinrelay:hunter2@" + database.url());
            assertThatThrownBy(() -> Migrations.apply(guess))
                    .isInstanceOf(StartFailure.class)
                    .hasMessageContaining("password authentication failed")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void startsAfterARebootHasGivenItsProcessIdToAnotherProgram() throws IOException {
        Path pidFile = folder.resolve("postgres/data/postmaster.pid");
        List<String> lines;
        try (var database = new TestDatabase(folder)) {
            database.sql("create table kept as select 7");
            lines = new ArrayList<>(Files.readAllLines(pidFile));
        }
        assertThat(pidFile).doesNotExist();
        Process bystander = new ProcessBuilder("cat").start();
        lines.set(0, Long.toString(bystander.pid()));
        Files.write(pidFile, lines);

        try (var database = new TestDatabase(folder)) {
            assertThat(database.sql("select * from kept")).isEqualTo("7");
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void aPathThatAShellWouldExpandIsRefused() {
        assertThatThrownBy(() -> EmbeddedPostgres.join(folder.resolveSibling("$HOME")))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining("a path that holds $");
    }

    @Test
    void aDatabaseFromANewerReleaseIsRefused() throws IOException {
        try (var database = new TestDatabase(folder)) {
            Migrations.apply(database.url());
            Migrations.apply(database.url());
            database.sql("""
                    insert into routing.flyway_schema_history
                    values (999, '999', 'later', 'SQL', 'V999__later.sql', 0, 'pinrelay', now(), 1, true)""");

            assertThatThrownBy(() -> Migrations.apply(database.url()))
                    .isInstanceOf(StartFailure.class)
                    .hasMessageContaining("newer release");
        }
    }
}
