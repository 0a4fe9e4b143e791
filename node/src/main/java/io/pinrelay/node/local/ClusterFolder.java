package io.pinrelay.node.local;

import io.pinrelay.node.Failures;
import io.pinrelay.node.Passwords;
import io.pinrelay.node.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/** Where the local cluster keeps its data. To the commands that go to the database, it is a data folder like any. */
final class ClusterFolder {
    private ClusterFolder() {}

    /** Inside the data folder, unless the settings are already aimed at a cluster. */
    static Path of(Settings settings) {
        Path given = settings.dataDir();
        return Files.isDirectory(nodes(given)) ? given : given.resolve("cluster");
    }

    /** Holds each node's own data folder. */
    static Path nodes(Path cluster) {
        return cluster.resolve("nodes");
    }

    /** The admin's password, if it was made up for this cluster. A new cluster's is made now. */
    static @Nullable String generatedPassword(Path cluster) {
        Path file = cluster.resolve("admin-password");
        try {
            if (Files.notExists(nodes(cluster)) && Files.notExists(file)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
                Files.writeString(file, Passwords.random() + "\n");
            }
            return Files.exists(file) ? Files.readString(file).strip() : null;
        } catch (IOException e) {
            throw Failures.of("cannot keep the admin's password in " + file, e);
        }
    }
}
