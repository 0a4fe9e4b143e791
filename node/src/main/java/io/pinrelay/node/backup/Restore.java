package io.pinrelay.node.backup;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.storage.SetupLock;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.api.FlywayException;

/** Replaces Pinrelay's schemas with a backup's, in one transaction: until that commits, the old data is whole. */
public final class Restore {
    /** The transaction locks every partition, old and new. This is enough for decades, and too dear for a node. */
    public static final String ROOM_FOR_LOCKS = "max_locks_per_transaction=4096";

    /**
     * Makes the copy a cluster of its own. The new id leaves behind what Redis and the spools hold under the old one, and
     * the new secrets keep its nodes and the original's apart. Placements stay for their epochs, which stored values are
     * compared by, but as orphans that the first node to start takes. No process can have reached the new incarnation.
     * Without their origins, the messages that Kafka still holds count as late copies, and are skipped.
     */
    private static final String NEW_CLUSTER = """
            delete from node.cluster;
            insert into node.cluster (restored_at) values (now());
            update routing.node
            set state = 'down', term = term + 1, incarnation = incarnation + 1000000, lease_ends = now(),
                open = false, accounts = 0, connections = 0;
            truncate telemetry.origins, telemetry.receipts""";

    private final Sql sql;
    private final Archive archive;
    private final Migrations migrations;
    private final Occupants occupants;

    private Restore(Sql sql, DatabaseUrl url, Archive archive) {
        this.sql = sql;
        this.archive = archive;
        migrations = Migrations.within(sql.connection, url);
        occupants = new Occupants(sql, url);
    }

    /**
     * Blocks until the restore is committed or undone.
     *
     * @param confirm is run if there is data to replace, and throws to keep it
     * @param stop ends the restore when it completes
     */
    public static void run(Archive archive, DatabaseUrl url, Runnable confirm, CompletableFuture<?> stop) {
        boolean committing = false;
        try (Sql sql = new Sql(url, stop)) {
            Restore restore = new Restore(sql, url, archive);
            sql.prepare();
            sql.connection.setAutoCommit(false);
            if (restore.check()) {
                sql.connection.rollback();
                confirm.run();
            }
            restore.replace();
            committing = true;
            sql.connection.commit();
        } catch (IOException | SQLException | FlywayException e) {
            if (committing) {
                throw Failures.of("the database has either all of the old data or all of the backup; restore again", e);
            }
            throw stop.isDone()
                    ? new StartFailure("interrupted, and nothing was replaced")
                    : Failures.of("cannot restore into " + url + ", and nothing was replaced", e);
        }
    }

    /** Tells whether there is data to replace. */
    private boolean check() throws SQLException {
        boolean hasData = occupants.hasData(migrations);
        for (Map.Entry<String, String> version : archive.manifest().versions().entrySet()) {
            if (!migrations.knows(version.getKey(), version.getValue())) {
                throw archive.newer();
            }
        }
        occupants.refuseLeases();
        occupants.refuseConnections();
        return hasData;
    }

    private void replace() throws SQLException, IOException {
        SetupLock.take(sql.connection);
        // A node may have started during the question.
        occupants.refuseConnections();
        sql.run("set local synchronous_commit = on");
        sql.run("drop schema if exists " + String.join(", ", Migrations.SCHEMAS) + " cascade");
        // Or while the drop waited for a lock. From here on, one that starts waits for the commit.
        occupants.refuseConnections();
        migrations.migrateTo(archive.manifest().versions());
        new Loader(sql, archive).load();
        migrations.migrate();
        sql.run(NEW_CLUSTER);
    }
}
