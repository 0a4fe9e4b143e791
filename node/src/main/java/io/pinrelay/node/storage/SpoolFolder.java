package io.pinrelay.node.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.pinrelay.node.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ties a node's spools to the cluster id that they were written under. Their entries name epochs, accounts and series
 * that any other database, a restored one included, will hand out afresh to someone else.
 */
final class SpoolFolder {
    private static final Logger log = LoggerFactory.getLogger(SpoolFolder.class);

    private final Path folder;
    private final Path label;

    SpoolFolder(Path dataFolder) {
        folder = dataFolder.resolve("spool");
        label = folder.resolve("cluster-id");
    }

    Path create() throws IOException {
        PrivateFiles.restrict(Files.createDirectories(folder));
        return folder;
    }

    void matchTo(DatabaseUrl database) throws IOException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet cluster = statement.executeQuery("select id, restored_at is not null from node.cluster")) {
            cluster.next();
            matchTo(cluster.getString(1), cluster.getBoolean(2));
        } catch (SQLException e) {
            throw Failures.of("cannot read the database " + database, e);
        }
    }

    void matchTo(String cluster, boolean restored) throws IOException {
        if (Files.exists(folder)) {
            // A spool without a label is from a release that had no restore.
            String owner = PrivateFiles.readOrCreate(
                    label, restored ? UUID.randomUUID().toString() : cluster);
            if (owner.equals(cluster)) {
                return;
            }
            Files.move(folder, shelf(owner), ATOMIC_MOVE);
            log.info("The database was restored or changed. The earlier one's spool is set aside in {}", shelf(owner));
        }
        if (Files.exists(shelf(cluster))) {
            Files.move(shelf(cluster), folder, ATOMIC_MOVE);
        }
        create();
        PrivateFiles.readOrCreate(label, cluster);
    }

    private Path shelf(String cluster) {
        return folder.resolveSibling("spool-" + cluster);
    }
}
