package io.pinrelay.core.storage;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.LongDataType;

/**
 * A queue on the node's disk for work that Postgres does not have yet. Each change is atomic, and on the disk when its
 * method returns. All methods block, and one worker thread owns a spool.
 */
public final class Spool implements AutoCloseable {
    private final MVStore store;
    private final MVMap<Long, byte[]> entries;
    private long bytes;

    public Spool(Path file) {
        store = new MVStore.Builder()
                .fileName(file.toString())
                .autoCommitDisabled()
                .autoCommitBufferSize(0)
                .cacheSize(1)
                .cacheConcurrency(1)
                // A commit rewrites whole pages: small ones keep it from copying older entries again.
                .keysPerPage(4)
                .open();
        // Every commit is synced, so the space of older versions can be used again at once.
        store.setRetentionTime(0);
        entries = store.openMap(
                "entries",
                new MVMap.Builder<Long, byte[]>().keyType(LongDataType.INSTANCE).valueType(ByteArrayDataType.INSTANCE));
        entries.values().forEach(entry -> bytes += entry.length);
    }

    /** The entries' keys, oldest first. */
    public List<Long> keys() {
        return List.copyOf(entries.keySet());
    }

    public byte[] read(long key) {
        return requireNonNull(entries.get(key));
    }

    /** The size of all entries. */
    public long bytes() {
        return bytes;
    }

    /** Adds an entry at the end, and returns its key. */
    public long append(byte[] entry) {
        return replace(List.of(), entry);
    }

    /** Removes some entries and appends one, in a single step. Returns the new entry's key. */
    public long replace(List<Long> keys, byte[] entry) {
        return replaceAll(keys, List.of(entry)).get(0);
    }

    /** Removes some entries and appends others, in a single step. Returns the new entries' keys. */
    public List<Long> replaceAll(List<Long> keys, List<byte[]> added) {
        List<Long> addedKeys = new ArrayList<>();
        for (byte[] entry : added) {
            long key = entries.isEmpty() ? 1 : entries.lastKey() + 1;
            entries.put(key, entry);
            bytes += entry.length;
            addedKeys.add(key);
        }
        for (long key : keys) {
            bytes -= requireNonNull(entries.remove(key)).length;
        }
        store.commit();
        store.sync();
        return addedKeys;
    }

    public void remove(List<Long> keys) {
        replaceAll(keys, List.of());
    }

    @Override
    public void close() {
        store.close();
    }
}
