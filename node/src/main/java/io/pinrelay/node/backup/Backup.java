package io.pinrelay.node.backup;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.node.Failures;
import io.pinrelay.node.backup.Catalog.Found;
import io.pinrelay.node.backup.Manifest.Rows;
import io.pinrelay.node.backup.Manifest.Sequence;
import io.pinrelay.node.backup.Manifest.Table;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.DraftFile;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.storage.SetupLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.util.PSQLState;

/**
 * Copies every table as of one snapshot, while nodes run. It locks only the table that it is reading: were it to hold
 * them all, the drop of an old partition would wait for the whole backup, and every flush would queue behind the drop.
 */
public final class Backup {
    /** The busy nodes had not stopped cleanly, so their spools may hold what the backup lacks. */
    public record Summary(long rows, long bytes, List<String> busyNodes) {}

    private static final Set<String> JOBS = Set.of("job.outbox", "job.dead");

    /** Such a mail would let whoever reads the file set the account's password. */
    private static final String HOLDS_A_CODE =
            "kind = %d and encode(payload, 'escape') ~ 'prc_[0-9a-f]{40}'".formatted(Job.MAIL_FIELD_NUMBER);

    private final Sql sql;
    private final DatabaseUrl url;

    private Backup(Sql sql, DatabaseUrl url) {
        this.sql = sql;
        this.url = url;
    }

    /** Gives up when {@code stop} completes. */
    public static Summary take(DatabaseUrl url, Path file, CompletableFuture<?> stop) {
        try (Sql sql = new Sql(url, stop)) {
            return new Backup(sql, url).writeTo(target(file));
        } catch (IOException | SQLException | FlywayException e) {
            if (stop.isDone()) {
                throw new StartFailure("interrupted, and no backup was written");
            }
            throw Failures.of(e instanceof IOException ? "cannot write " + file : "cannot back up " + url, e);
        }
    }

    /** The rename at the end would replace anything, even a device or a link. */
    private static Path target(Path file) throws IOException {
        if (!Files.exists(file)) {
            Path target = file.toAbsolutePath();
            if (Files.isSymbolicLink(target) || Files.notExists(target.getParent())) {
                throw new IOException(Files.isSymbolicLink(target) ? "it is a link to nothing" : "no such folder");
            }
            return target;
        }
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a regular file");
        }
        if (Files.size(file) > 0 && !Archive.beginsAsOne(file)) {
            throw new IOException("it exists, and is not an earlier backup");
        }
        return file.toRealPath();
    }

    private Summary writeTo(Path file) throws SQLException, IOException {
        sql.prepare();
        SetupLock.share(sql.connection);
        sql.connection.setAutoCommit(false);
        Map<String, String> versions = Migrations.within(sql.connection, url).versions();
        if (versions.isEmpty()) {
            throw new StartFailure("the database " + url + " holds no data of Pinrelay");
        }
        sql.connection.rollback();

        sql.connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        sql.connection.setReadOnly(true);
        String takenAt = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Catalog catalog = new Catalog(sql, versions.keySet());
        List<Found> tables = catalog.tables();
        List<Sequence> sequences = catalog.sequences();
        List<Rows> contents = new ArrayList<>();
        List<String> busyNodes = sql.texts("select name from routing.node where state <> 'down' order by 1");
        try (DraftFile draft = new DraftFile(file)) {
            ArchiveWriter archive = new ArchiveWriter(draft.stream());
            sql.run("savepoint unlocked");
            for (Found table : tables) {
                copy(table, archive).ifPresent(contents::add);
                sql.run("rollback to unlocked");
            }
            Manifest manifest = new Manifest(takenAt, versions, contents, sequences);
            archive.finish(manifest);
            draft.publish();
            return new Summary(manifest.rows(), Files.size(file), busyNodes);
        }
    }

    /** Empty for a table that was dropped since the snapshot. Migrations are kept away, so its history had expired. */
    private Optional<Rows> copy(Found found, ArchiveWriter archive) throws SQLException, IOException {
        Table table = found.table();
        if (!lock(found)) {
            return Optional.empty();
        }
        String entry = table.name().schema() + "/" + table.name().name() + ".tsv";
        long count = sql.copy().copyOut("copy " + source(table) + " to stdout", archive.begin(entry));
        return Optional.of(new Rows(table, entry, count));
    }

    private static String source(Table table) {
        if (!JOBS.contains(table.name().toString())) {
            return Sql.withColumns(table);
        }
        List<String> columns =
                table.columns().stream().map(column -> Sql.quote(column.name())).toList();
        return "(select %s from %s where not (%s))"
                .formatted(String.join(", ", columns), table.name().sql(), HOLDS_A_CODE);
    }

    private boolean lock(Found found) throws SQLException {
        String name = found.table().name().sql();
        try {
            sql.run("lock table only " + name + " in access share mode");
        } catch (SQLException e) {
            if (!PSQLState.UNDEFINED_TABLE.getState().equals(e.getSQLState())) {
                throw e;
            }
            sql.run("rollback to unlocked");
        }
        if (sql.isTrue("select pg_relation_filenode(?::oid) is null", found.oid())) {
            return false;
        }
        // To an older snapshot, a table that was truncated or rewritten looks empty.
        if (!sql.isTrue("select pg_relation_filenode(to_regclass(?)) = ?::oid", name, found.file())) {
            throw new SQLException(found.table().name() + " was renamed, truncated or rewritten meanwhile; try again");
        }
        return true;
    }
}
