package io.pinrelay.core.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.StartFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A queue on the node's disk for work that Postgres does not have yet. Each change is atomic, and on the disk when its
 * method returns. One that throws may or may not have happened, and the spool stays usable. Keys are never used again.
 * All methods block, and one worker thread owns a spool.
 *
 * <p>The file only grows. Once most of it is dead, the entries are copied to a successor, which then takes its name.
 */
public final class Spool implements AutoCloseable {
    /** How far the file may grow past twice the size of its entries. */
    static final long SLACK_BYTES = 4 << 20;

    /** Each change copies this much more than it adds, so none takes long and the successor catches up. */
    private static final long COPY_BYTES = 2 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Spool.class);

    private final Path path;
    private final Path successorPath;
    private SpoolFile file;
    private @Nullable SpoolFile successor;
    private long retryAtFileSize;
    private boolean closed;
    private volatile long committedBytes;

    public Spool(Path path) {
        this.path = path.toAbsolutePath();
        this.successorPath = Path.of(this.path + ".next");
        try {
            if (Files.notExists(path)) {
                // MVStore cannot open a file whose making was cut short.
                try (SpoolFile first = newSuccessor()) {
                    first.commit();
                }
                promoteSuccessor();
            }
            file = new SpoolFile(path);
            committedBytes = file.bytes();
        } catch (IOException | MVStoreException | IllegalArgumentException e) {
            throw new StartFailure("Cannot open the spool " + path + ": " + e, e);
        }
    }

    /** The entries' keys, oldest first. */
    public List<Long> keys() {
        return file().keys();
    }

    public byte[] read(long key) {
        return file().read(key);
    }

    /** The size of all entries. */
    public long bytes() {
        return file().bytes();
    }

    /** Shows the size under this name. Unlike the other methods, any thread may call it. */
    public void bindTo(MeterRegistry registry, String store) {
        Gauge.builder("pinrelay.spool", this, spool -> spool.committedBytes)
                .description("What waits on the node's disk for Postgres")
                .baseUnit("bytes")
                .tag("store", store)
                .register(registry);
    }

    /** Adds an entry at the end, and returns its key. */
    public long append(byte[] entry) {
        return replace(List.of(), entry);
    }

    /** Removes some entries and appends one, in a single step. Returns the new entry's key. */
    public long replace(List<Long> keys, byte[] entry) {
        return replaceAll(keys, List.of(entry)).get(0);
    }

    public void remove(List<Long> keys) {
        replaceAll(keys, List.of());
    }

    /** Removes some entries and appends others, in a single step. Returns the new entries' keys. */
    public List<Long> replaceAll(List<Long> keys, List<byte[]> entries) {
        SpoolFile current = file();
        List<Long> added = new ArrayList<>();
        long addedBytes = 0;
        try {
            keys.forEach(current::remove);
            for (byte[] entry : entries) {
                added.add(current.append(entry));
                addedBytes += entry.length;
            }
            current.commit();
            committedBytes = current.bytes();
        } catch (RuntimeException e) {
            closeFiles();
            throw e;
        }
        if (successor != null || file.fileSize() > Math.max(2 * file.bytes() + SLACK_BYTES, retryAtFileSize)) {
            shrink(COPY_BYTES + addedBytes);
        }
        return added;
    }

    @Override
    public void close() {
        closed = true;
        closeFiles();
    }

    private SpoolFile file() {
        if (closed) {
            throw new IllegalStateException("the spool is closed");
        }
        if (file.isClosed()) {
            file = new SpoolFile(path);
        }
        return file;
    }

    /** The change before this is safe already, so a failure here is no failure of that. */
    private void shrink(long budget) {
        long fileSize = file.fileSize();
        try {
            if (successor == null) {
                successor = newSuccessor();
            }
            if (copy(file, successor, budget)) {
                closeFiles();
                promoteSuccessor();
                retryAtFileSize = 0;
            }
        } catch (IOException | RuntimeException e) {
            if (retryAtFileSize == 0) {
                LOG.warn("Cannot shrink the spool {}: {}", path, e.toString());
            }
            retryAtFileSize = fileSize + SLACK_BYTES;
            closeFiles();
        }
    }

    /** Copies about this many bytes, and tells whether the two now hold the same. */
    private static boolean copy(SpoolFile from, SpoolFile to, long budget) {
        List<Long> keys = from.keys();
        long enough = to.bytes() + budget;
        for (long key : keys) {
            if (to.bytes() > enough) {
                to.commit();
                return false;
            }
            if (key >= to.nextKey()) {
                to.skipTo(key);
                to.append(from.read(key));
            }
        }
        Set<Long> live = new HashSet<>(keys);
        to.keys().stream().filter(key -> !live.contains(key)).forEach(to::remove);
        to.skipTo(from.nextKey());
        to.commit();
        return true;
    }

    private SpoolFile newSuccessor() throws IOException {
        Files.deleteIfExists(successorPath);
        return new SpoolFile(successorPath);
    }

    private void promoteSuccessor() throws IOException {
        Files.move(successorPath, path, ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(path.getParent())) {
            folder.force(true);
        }
    }

    private void closeFiles() {
        file.close();
        if (successor != null) {
            successor.close();
            successor = null;
        }
    }
}
