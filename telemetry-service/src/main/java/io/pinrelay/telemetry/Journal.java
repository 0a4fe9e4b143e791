package io.pinrelay.telemetry;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Spool;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.proto.SpoolEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The readings that Postgres does not have yet, on the node's disk. They are written as they come, and later sealed
 * into batches, which wait to be applied. All methods block, and one worker thread owns a journal.
 */
final class Journal implements AutoCloseable {
    /** A transaction of this size ends well within its time-out on slow hardware too. */
    static final int MAX_BATCH_ROWS = 5_000;

    /** Unsealed entries are rewritten as one when they take this many bytes for each row that they add up to. */
    private static final int COMPACT_AT_BYTES_PER_ROW = 500;

    private static final int COMPACT_FROM_BYTES = 8 << 20;

    /** A failing disk leaves unsealed rows in memory. Past this many they are dropped. */
    private static final int MAX_STRANDED_ROWS = 500_000;

    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    /** A sealed batch, and its place in the spool. */
    record Waiting(long key, Batch batch) {}

    /** A spool, and the runs of which it may yet send a batch. */
    record Origins(UUID spool, Set<UUID> live) {}

    private final Spool spool;
    private final long maxBatchBytes;
    private final UUID origin = UUID.randomUUID();
    private final Origins origins;
    private final long idKey;
    private final NavigableMap<Long, Integer> batchSizes = new TreeMap<>();
    private final Trouble overflow =
            new Trouble(LOG, "The history spool is full, and drops its oldest readings", "readings");
    private TallyTable unsealed = new TallyTable(Step.MINUTE);
    private long unsealedBytes;
    private long batchBytes;
    private long sequence;

    /** Whether a write has failed, so that the spool's unsealed entries may differ from {@link #unsealed}. */
    private boolean stale;

    /** Opens the spool, and takes over what an earlier run left in it. */
    Journal(Path file, long maxBatchBytes) {
        this.spool = new Spool(file);
        this.maxBatchBytes = maxBatchBytes;
        if (spool.keys().isEmpty()) {
            String id = UUID.randomUUID().toString();
            spool.append(SpoolEntry.newBuilder().setSpoolId(id).build().toByteArray());
        }
        List<Long> keys = spool.keys();
        idKey = keys.get(0);
        Set<UUID> live = new HashSet<>(Set.of(origin));
        for (long key : keys) {
            SpoolEntry entry = read(key);
            if (entry.hasUnsealed()) {
                unsealed.addAll(RowsCodec.decode(entry.getUnsealed()));
            } else if (entry.hasBatch()) {
                live.add(UUID.fromString(entry.getBatch().getOrigin()));
                enqueue(key, entry.getSerializedSize());
            }
        }
        origins = new Origins(UUID.fromString(read(idKey).getSpoolId()), Set.copyOf(live));
    }

    Origins origins() {
        return origins;
    }

    /** Puts readings on the disk. If that fails they stay in memory, and go with the next write. */
    void write(List<Tally> news) {
        unsealed.addAll(news);
        save(news);
    }

    /** Writes readings, and seals all that are due, these and earlier ones. */
    void seal(List<Tally> news, Predicate<Tally> due) {
        Map<Boolean, List<Tally>> isDue =
                unsealed.addAll(news).tallies().stream().collect(partitioningBy(due));
        List<Tally> sealed = isDue.getOrDefault(true, List.of());
        if (sealed.isEmpty()) {
            save(news);
        } else {
            rewrite(batches(sealed), isDue.getOrDefault(false, List.of()));
            dropOverflow();
        }
    }

    Optional<Waiting> oldest() {
        if (batchSizes.isEmpty()) {
            overflow.end();
            return Optional.empty();
        }
        long key = batchSizes.firstKey();
        return Optional.of(new Waiting(key, read(key).getBatch()));
    }

    /** Forgets a batch, unless it was dropped while on its way. */
    void remove(Waiting applied) {
        if (batchSizes.containsKey(applied.key())) {
            dequeue(applied.key());
            spool.remove(List.of(applied.key()));
        }
    }

    @Override
    public void close() {
        overflow.end();
        spool.close();
    }

    private void save(List<Tally> news) {
        long compactAt = (long) unsealed.tallies().size() * COMPACT_AT_BYTES_PER_ROW + COMPACT_FROM_BYTES;
        if (stale || unsealedBytes > compactAt) {
            rewrite(List.of(), unsealed.tallies());
        } else if (!news.isEmpty()) {
            byte[] entry = RowsCodec.unsealedEntry(news);
            stale = true;
            spool.append(entry);
            stale = false;
            unsealedBytes += entry.length;
        }
    }

    /** Replaces the unsealed entries, and whatever a failed write left behind, in one step. */
    private void rewrite(List<byte[]> batches, Collection<Tally> rest) {
        if (stale && unsealed.tallies().size() > MAX_STRANDED_ROWS) {
            overflow.add(readingsIn(unsealed.tallies()));
            unsealed = new TallyTable(Step.MINUTE);
            throw new IllegalStateException("the history spool cannot be written");
        }
        List<byte[]> entries = new ArrayList<>(batches);
        if (!rest.isEmpty()) {
            entries.add(RowsCodec.unsealedEntry(rest));
        }
        stale = true;
        List<Long> replaced = spool.keys().stream()
                .filter(key -> key != idKey && !batchSizes.containsKey(key))
                .toList();
        List<Long> keys = spool.replaceAll(replaced, entries);
        stale = false;
        for (int i = 0; i < batches.size(); i++) {
            enqueue(keys.get(i), batches.get(i).length);
        }
        unsealed = new TallyTable(Step.MINUTE).addAll(rest);
        unsealedBytes = 0;
    }

    /** A batch keeps to one day, so to one partition. Its order is the index's, so batches cannot deadlock. */
    private List<byte[]> batches(List<Tally> tallies) {
        List<byte[]> entries = new ArrayList<>();
        Map<Long, List<Tally>> days = tallies.stream()
                .collect(groupingBy(tally -> tally.start(Step.DAY), TreeMap::new, toCollection(ArrayList::new)));
        for (List<Tally> day : days.values()) {
            day.sort(comparingLong((Tally tally) -> tally.series).thenComparingLong(tally -> tally.lastTime));
            for (int from = 0; from < day.size(); from += MAX_BATCH_ROWS) {
                Batch.Builder batch = Batch.newBuilder()
                        .setOrigin(origin.toString())
                        .setSequence(++sequence)
                        .setRows(RowsCodec.encode(day.subList(from, Math.min(from + MAX_BATCH_ROWS, day.size()))));
                entries.add(SpoolEntry.newBuilder().setBatch(batch).build().toByteArray());
            }
        }
        return entries;
    }

    private void dropOverflow() {
        List<Long> dropped = new ArrayList<>();
        long readings = 0;
        while (batchBytes > maxBatchBytes) {
            long key = batchSizes.firstKey();
            readings += readingsIn(RowsCodec.decode(read(key).getBatch().getRows()));
            dequeue(key);
            dropped.add(key);
        }
        if (!dropped.isEmpty()) {
            overflow.add(readings);
            spool.remove(dropped);
        }
    }

    private void enqueue(long key, int size) {
        batchSizes.put(key, size);
        batchBytes += size;
    }

    private void dequeue(long key) {
        batchBytes -= batchSizes.getOrDefault(key, 0);
        batchSizes.remove(key);
    }

    private SpoolEntry read(long key) {
        try {
            return SpoolEntry.parseFrom(spool.read(key));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("entry " + key + " of the history spool is damaged", e);
        }
    }

    private static long readingsIn(Collection<Tally> tallies) {
        return tallies.stream().mapToLong(tally -> tally.count).sum();
    }
}
