package io.pinrelay.node.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class BackupTest extends WithDatabase {
    private final CompletableFuture<Void> stop = new CompletableFuture<>();

    @Test
    void whatIsWrittenMeanwhileIsLeftOut() {
        List<String> before = Contents.portable(url);
        pausedAt("routing.placement", () -> database.execute("""
                                update session.dashboard set document = '[]';
                                delete from telemetry.minute_chunks where start > 0;
                                select telemetry.make_partition('minute_chunks', 86400000 * 3, 86400000 * 4)""")).join();
        assertThat(Contents.portable(Site.url(restored()))).isEqualTo(before);
    }

    @Test
    void mailWithAOneTimeCodeIsLeftOut() {
        database.execute("""
                insert into job.outbox (account, lane, queued_at, due_at, kind, id, summary, payload)
                values (1, 0, 0, 0, 10, 'code', '', '\\xff00'::bytea || ('prc_' || repeat('a1', 20))::bytea),
                       (1, 0, 0, 0, 10, 'alarm', '', 'prc_1 is too warm');
                insert into job.dead (id, account, kind, lane, seq, died_at, summary, reason, payload)
                select id, account, kind, lane, seq, 0, '', '', payload from job.outbox""");
        Site.backUp(url, file);
        TestPostgres copy = restored();
        String jobs =
                "select count(*) from (select id from job.outbox union all select id from job.dead) j where id = ";
        assertThat(copy.number(jobs + "'code'")).isZero();
        assertThat(copy.number(jobs + "'alarm'")).isEqualTo(2);
    }

    @Test
    void partitionsAreDroppedMeanwhileWithoutWaitingForIt() {
        database.execute("select telemetry.make_partition('minute_chunks', 86400000 * 2, 86400000 * 3)");
        // One day has been copied, and one has not.
        pausedAt(
                        "telemetry.minute_chunks_19700102",
                        () -> database.execute("set lock_timeout = '10s'; drop table " + FIRST_DAY
                                + "; drop table telemetry.minute_chunks_19700103"))
                .join();
        TestPostgres copy = restored();
        assertThat(copy.number("select count(*) from telemetry.minutes")).isEqualTo(200);
        assertThat(copy.number("select count(to_regclass('telemetry.minute_chunks_19700103'))"))
                .isZero();
    }

    @Test
    void aTableThatIsTruncatedMeanwhileFailsItRatherThanSeemEmpty() {
        var backup = pausedAt("routing.placement", () -> database.execute("truncate " + SECOND_DAY));
        assertThatThrownBy(backup::join).hasMessageContaining(SECOND_DAY + " was renamed, truncated or rewritten");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anInterruptedBackupLeavesTheEarlierOneAndNothingElse() throws IOException {
        Site.backUp(url, file);
        byte[] earlier = Files.readAllBytes(file);
        addAccount("second@example.com");
        var backup = pausedAt(SECOND_DAY, () -> {
            assertThat(files()).hasSize(2).allSatisfy(BackupTest::expectPrivate);
            stop.complete(null);
        });
        assertThatThrownBy(backup::join).hasMessageEndingWith("interrupted, and no backup was written");
        assertThat(files()).containsExactly(file);
        assertThat(file).hasBinaryContent(earlier);
    }

    @Test
    void itReplacesAnEarlierBackupThroughALinkAndNothingElse() throws IOException {
        long rows = Site.backUp(url, file).rows();
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        Path link = Files.createSymbolicLink(folder.resolve("latest"), file);
        addAccount("second@example.com");
        Site.backUp(url, link);
        assertThat(link).isSymbolicLink();
        expectPrivate(file);
        try (Archive archive = Archive.open(file)) {
            assertThat(archive.manifest().rows()).isEqualTo(rows + 1);
        }

        Path notes = Files.writeString(folder.resolve("notes.txt"), "keep me");
        assertThatThrownBy(() -> Site.backUp(url, notes)).hasMessageEndingWith("is not an earlier backup");
        assertThat(notes).hasContent("keep me");
        assertThatThrownBy(() -> Site.backUp(url, folder)).hasMessageEndingWith("it is not a regular file");
        assertThatThrownBy(() -> Site.backUp(url, folder.resolve("a/b"))).hasMessageEndingWith("no such folder");
    }

    @Test
    void aDatabaseThatIsEmptyOrNewerIsRefused() {
        assertThatThrownBy(() -> Site.backUp(Site.url(new TestPostgres()), file))
                .hasMessageEndingWith("holds no data of Pinrelay");
        database.execute("""
                insert into session.flyway_schema_history
                values (999, '999', 'later', 'SQL', 'V999__later.sql', 1, 'pinrelay', now(), 1, true)""");
        assertThatThrownBy(() -> Site.backUp(url, file)).hasMessageContaining("newer release");
        assertThat(folder).isEmptyDirectory();
    }

    /** Does something after the backup has taken its snapshot, and before it reads this table. */
    private CompletableFuture<Void> pausedAt(String table, Runnable meanwhile) {
        AtomicReference<CompletableFuture<Void>> backup = new AtomicReference<>();
        database.holding("lock table " + table, () -> {
            backup.set(startUntilBlocked("lock table only", () -> Backup.take(url, file, stop)));
            meanwhile.run();
        });
        return backup.get();
    }

    private TestPostgres restored() {
        TestPostgres copy = new TestPostgres();
        Site.restore(file, Site.url(copy));
        return copy;
    }

    private List<Path> files() {
        return List.of(folder.toFile().list()).stream().map(folder::resolve).toList();
    }

    private static void expectPrivate(Path file) {
        assertThatCode(() -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------"))
                .doesNotThrowAnyException();
    }
}
