package io.pinrelay.node.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/** A node's hold on its data folder. The system ends it with the process, however that ends. */
public final class DataFolder implements Closeable {
    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    public static DataFolder lock(Path root) {
        try {
            create(root);
            FileChannel lock = FileChannel.open(root.resolve("node.lock"), CREATE, WRITE);
            if (!acquire(lock)) {
                lock.close();
                throw new StartFailure("another node is running on the data folder " + root);
            }
            return new DataFolder(root, lock);
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    /** Makes the folder if it is missing, and keeps other users out of it. */
    static void create(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root);
        }
        if (!Files.isWritable(root)) {
            throw new IOException("it is not writable");
        }
        // A folder that holds other things, or that someone else owns, is left as it is. Its subfolders are private.
        if (PathUtils.isEmptyDirectory(root) && Owner.of(root).isCurrentUser()) {
            PrivateFiles.restrict(root);
        }
    }

    static StartFailure unusable(Path root, IOException cause) {
        return Failures.of("cannot use the data folder " + root, cause);
    }

    public UUID nodeId() {
        Path file = root.resolve("node-id");
        try {
            return UUID.fromString(
                    PrivateFiles.readOrCreate(file, UUID.randomUUID().toString()));
        } catch (IOException | IllegalArgumentException e) {
            throw Failures.of("cannot read the node's id from " + file, e);
        }
    }

    /** Sets aside a spool that was written for another database, or for this one before a restore. */
    public void matchSpoolTo(DatabaseUrl database) {
        try {
            new SpoolFolder(root).matchTo(database);
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    public Path spool(String service) {
        try {
            return new SpoolFolder(root).create().resolve(service + ".mv");
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static boolean acquire(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }
}
