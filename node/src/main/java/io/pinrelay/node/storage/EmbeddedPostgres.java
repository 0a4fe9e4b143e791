package io.pinrelay.node.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.pinrelay.node.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/**
 * One process's share in the Postgres of a data folder. A node and commands may come and go in any order: the first
 * starts the server and the last stops it. They count each other with file locks, which a killed process lets go of.
 */
public final class EmbeddedPostgres implements Closeable {
    /** The byte that is locked to join, to leave, and to start or stop the server. */
    private static final long DOOR = 0;

    /** The byte on which every user holds a shared lock. */
    private static final long ROOM = 1;

    private final FileChannel locks;
    private final PostgresServer server;
    private final DatabaseUrl url;
    private final FileLock presence;

    private EmbeddedPostgres(Path folder, FileChannel locks, String... options) throws IOException {
        this.locks = locks;
        FileLock door = locks.lock(DOOR, 1, false);
        server = new PostgresServer(folder);
        if (isEmpty(locks)) {
            // A killed node leaves its server behind, perhaps one of an older release.
            server.stop();
            server.start(PostgresServer.freePort(), options);
        }
        url = server.url();
        presence = locks.lock(ROOM, 1, true);
        door.release();
    }

    /** The options, such as {@code jit=off}, count only if it is this call that starts the server. */
    public static EmbeddedPostgres join(Path dataFolder, String... options) {
        Path folder;
        FileChannel locks;
        try {
            DataFolder.create(dataFolder);
            folder = Files.createDirectories(dataFolder.toRealPath().resolve("postgres"));
            PrivateFiles.restrict(folder);
            locks = FileChannel.open(folder.resolve("lock"), CREATE, READ, WRITE);
        } catch (IOException e) {
            throw DataFolder.unusable(dataFolder, e);
        }
        try {
            return new EmbeddedPostgres(folder, locks, options);
        } catch (IOException e) {
            IOUtils.closeQuietly(locks);
            throw Failures.of("cannot start the embedded Postgres", e);
        }
    }

    public DatabaseUrl url() {
        return url;
    }

    /** Starts the server again, at the same address, if something has ended it. Returns whether it had to. */
    public synchronized boolean revive() throws IOException {
        if (!locks.isOpen() || server.isRunning()) {
            return false;
        }
        FileLock door = locks.lock(DOOR, 1, false);
        try (door) {
            server.start(url.port());
            return true;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        try (locks) {
            locks.lock(DOOR, 1, false);
            presence.release();
            if (isEmpty(locks)) {
                server.stop();
            }
        }
    }

    private static boolean isEmpty(FileChannel locks) throws IOException {
        try (FileLock room = locks.tryLock(ROOM, 1, false)) {
            return room != null;
        }
    }
}
