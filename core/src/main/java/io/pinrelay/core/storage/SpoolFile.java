package io.pinrelay.core.storage;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.LongDataType;

/**
 * Numbered entries in an MVStore file that only ever grows at its end. MVStore can reuse space, but after a kill it
 * then misses commits that were synced, and it takes a half-overwritten commit for a whole one.
 */
final class SpoolFile implements AutoCloseable {
    /**
     * Holds the next key's place. A commit rewrites whole pages, and without this the next entry would go into the
     * page of the one before it, which would be written twice.
     */
    private static final byte[] PLACEHOLDER = {};

    private final MVStore store;
    private final MVMap<Long, byte[]> entries;
    private long bytes;

    SpoolFile(Path file) {
        store = new MVStore.Builder()
                .fileName(file.toAbsolutePath().toString())
                .autoCommitDisabled()
                .autoCommitBufferSize(0)
                .cacheSize(1)
                .cacheConcurrency(1)
                // Each entry gets a page of its own.
                .pageSplitSize(1)
                .open();
        try {
            store.setReuseSpace(false);
            // Nothing is overwritten. This only has the store forget about dead commits at once.
            store.setRetentionTime(0);
            entries = store.openMap(
                    "entries",
                    new MVMap.Builder<Long, byte[]>()
                            .keyType(LongDataType.INSTANCE)
                            .valueType(ByteArrayDataType.INSTANCE));
            if (entries.isEmpty()) {
                entries.put(1L, PLACEHOLDER);
            }
            entries.values().forEach(entry -> bytes += entry.length);
        } catch (RuntimeException e) {
            store.closeImmediately();
            throw e;
        }
    }

    List<Long> keys() {
        return List.copyOf(entries.keySet()).subList(0, entries.size() - 1);
    }

    long nextKey() {
        return entries.lastKey();
    }

    byte[] read(long key) {
        return requireNonNull(key < nextKey() ? entries.get(key) : null, "no such entry");
    }

    long bytes() {
        return bytes;
    }

    long fileSize() {
        return store.getFileStore().size();
    }

    long append(byte[] entry) {
        long key = nextKey();
        entries.put(key, entry);
        entries.put(key + 1, PLACEHOLDER);
        bytes += entry.length;
        return key;
    }

    /** Leaves the keys before this one unused. */
    void skipTo(long key) {
        long unused = nextKey();
        if (key > unused) {
            entries.put(key, PLACEHOLDER);
            entries.remove(unused);
        }
    }

    void remove(long key) {
        bytes -= read(key).length;
        entries.remove(key);
    }

    void commit() {
        store.commit();
        store.sync();
    }

    boolean isClosed() {
        return store.isClosed();
    }

    /** Drops what is not committed, and leaves the file as a kill would: there is one way to open it. */
    @Override
    public void close() {
        store.closeImmediately();
    }
}
