package io.pinrelay.telemetry;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.partitioningBy;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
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
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The readings that Postgres does not have yet, on the node's disk. They are written as they come, and later sealed
 * into batches, which wait in a {@link BatchQueue}. All methods block, and one worker thread owns a journal.
 */
final class Journal implements AutoCloseable {
    /** A transaction of this size ends well within its time-out on slow hardware too. */
    static final int MAX_BATCH_ROWS = 5_000;

    /** Unsealed entries are rewritten as one when they take this many bytes for each row that they add up to. */
    private static final int COMPACT_AT_BYTES_PER_ROW = 500;

    private static final int COMPACT_FROM_BYTES = 8 << 20;

    /** A failing disk leaves unsealed rows in memory. Past this many, a second failure in a row drops them. */
    static final int MAX_STRANDED_ROWS = 500_000;

    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    /** A spool, and the runs of which it may yet send a batch. */
    record Origins(UUID spool, Set<UUID> live) {}

    private final Spool spool;
    private final BatchQueue queue;
    private final UUID origin = UUID.randomUUID();
    private final Origins origins;
    private final long idKey;
    private final OutageLog stranded =
            new OutageLog(LOG, "The history spool cannot be written, and readings are dropped", "readings");
    private final LongAdder lostReadings = new LongAdder();
    private final TallyTable unsealed = new TallyTable(Step.MINUTE);
    private long unsealedBytes;
    private long sequence;

    /** Whether a write has failed, so that the spool's unsealed entries may differ from {@link #unsealed}. */
    private boolean stale;

    /**
     * Opens the spool, and takes over what an earlier run left in it.
     *
     * @param publishing whether batches have to go to Kafka before they may leave
     */
    Journal(Path file, long maxBatchBytes, boolean publishing) {
        this.spool = new Spool(file);
        this.queue = new BatchQueue(spool, maxBatchBytes, publishing);
        if (spool.keys().isEmpty()) {
            String id = UUID.randomUUID().toString();
            spool.append(SpoolEntry.newBuilder().setSpoolId(id).build().toByteArray());
        }
        List<Long> keys = spool.keys();
        idKey = keys.get(0);
        Set<UUID> live = new HashSet<>(Set.of(origin));
        for (long key : keys) {
            SpoolEntry entry = queue.read(key);
            if (entry.hasUnsealed()) {
                unsealed.addAll(RowsCodec.decode(entry.getUnsealed()));
            } else if (entry.hasBatch()) {
                live.add(UUID.fromString(entry.getBatch().getOrigin()));
                queue.add(key, entry);
            }
        }
        origins = new Origins(UUID.fromString(queue.read(idKey).getSpoolId()), Set.copyOf(live));
    }

    Origins origins() {
        return origins;
    }

    BatchQueue queue() {
        return queue;
    }

    /** Unlike the other methods, any thread may call it. */
    void bindTo(MeterRegistry registry) {
        spool.bindTo(registry, "history");
        FunctionCounter.builder("pinrelay.history.lost.readings", lostReadings, LongAdder::sum)
                .description("Readings that were dropped because the spool was full or could not be written")
                .register(registry);
    }

    /** Copies of a series' readings that are in no batch yet. */
    List<Tally> unsealedOf(long series) {
        return Tally.copiesOf(series, unsealed.tallies());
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
            lostReadings.add(queue.dropOverflow());
        }
    }

    @Override
    public void close() {
        stranded.end();
        queue.close();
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
        List<byte[]> entries = new ArrayList<>(batches);
        if (!rest.isEmpty()) {
            entries.add(RowsCodec.unsealedEntry(rest));
        }
        List<Long> keys = replaceUnsealedBy(entries);
        stranded.end();
        for (int i = 0; i < batches.size(); i++) {
            queue.add(keys.get(i), BatchQueue.parse(keys.get(i), batches.get(i)));
        }
        List<Tally> kept = rest.stream().map(Tally::copy).toList();
        unsealed.clear();
        unsealed.addAll(kept);
        unsealedBytes = 0;
    }

    private List<Long> replaceUnsealedBy(List<byte[]> entries) {
        boolean failedBefore = stale;
        stale = true;
        try {
            List<Long> replaced = spool.keys().stream()
                    .filter(key -> key != idKey && !queue.holds(key))
                    .toList();
            List<Long> keys = spool.replaceAll(replaced, entries);
            stale = false;
            return keys;
        } catch (RuntimeException e) {
            if (failedBefore && unsealed.tallies().size() > MAX_STRANDED_ROWS) {
                long readings = Tally.readingsIn(unsealed.tallies());
                stranded.add(readings);
                lostReadings.add(readings);
                unsealed.clear();
            }
            throw e;
        }
    }

    /** An account's rows lie together, so that they make few messages. As bytes, they give a collection least to copy. */
    private List<byte[]> batches(List<Tally> tallies) {
        List<byte[]> entries = new ArrayList<>();
        List<Tally> sorted = tallies.stream()
                .sorted(comparingLong((Tally tally) -> tally.account).thenComparingLong(tally -> tally.series))
                .toList();
        for (int from = 0; from < sorted.size(); from += MAX_BATCH_ROWS) {
            Batch.Builder batch = Batch.newBuilder()
                    .setOrigin(origin.toString())
                    .setSequence(++sequence)
                    .setRows(RowsCodec.encode(sorted.subList(from, Math.min(from + MAX_BATCH_ROWS, sorted.size()))));
            entries.add(SpoolEntry.newBuilder().setBatch(batch).build().toByteArray());
        }
        return entries;
    }
}
