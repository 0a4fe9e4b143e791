package io.pinrelay.telemetry;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.storage.Spool;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.proto.SpoolEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sealed batches in a journal's spool, oldest first. A batch leaves when it is both stored in Postgres and, with
 * Kafka, published. How far each has come is not kept on the disk, since doing either again changes nothing. The
 * journal's thread owns the queue.
 */
final class BatchQueue {
    private static final Logger LOG = LoggerFactory.getLogger(BatchQueue.class);

    /** A batch's place in the spool, and its id. */
    record Label(long key, UUID origin, long sequence, int shares, int bytes) {}

    record Waiting(long key, Batch batch) {}

    private final Spool spool;
    private final long maxBytes;
    private final NavigableMap<Long, Label> labels = new TreeMap<>();
    private final Queue<Long> pins = new PriorityQueue<>();
    private final OutageLog lost =
            new OutageLog(LOG, "The history spool is full, and drops its oldest readings", "readings");
    private final OutageLog unpublished = new OutageLog(
            LOG, "The history spool is full, and drops batches that Postgres has but Kafka lacks", "batches");
    private final OutageLog leftToKafka = new OutageLog(
            LOG, "The history spool is full, and drops batches that Kafka has but Postgres lacks", "batches");
    private final boolean publishing;
    private long bytes;
    private long storedUpTo;
    private long publishedUpTo;

    BatchQueue(Spool spool, long maxBytes, boolean publishing) {
        this.spool = spool;
        this.maxBytes = maxBytes;
        this.publishing = publishing;
        this.publishedUpTo = publishing ? 0 : Long.MAX_VALUE;
    }

    void add(long key, SpoolEntry entry) {
        Batch batch = entry.getBatch();
        UUID origin = UUID.fromString(batch.getOrigin());
        labels.put(key, new Label(key, origin, batch.getSequence(), Shares.countIn(batch), entry.getSerializedSize()));
        bytes += entry.getSerializedSize();
    }

    boolean holds(long key) {
        return labels.containsKey(key);
    }

    long newestKey() {
        return labels.isEmpty() ? 0 : labels.lastKey();
    }

    boolean isHalfFull() {
        return bytes > maxBytes / 2;
    }

    /** The oldest batch whose key is greater than the first of these, and at most the second. */
    Optional<Waiting> between(long after, long upTo) {
        return Optional.ofNullable(labels.higherKey(after))
                .filter(next -> next <= upTo)
                .map(next -> new Waiting(next, read(next).getBatch()));
    }

    /** The oldest batches that are not known to be in Postgres. */
    List<Label> unstored(int limit) {
        return labels.tailMap(storedUpTo, false).values().stream().limit(limit).toList();
    }

    Optional<Waiting> nextToStore() {
        return between(storedUpTo, Long.MAX_VALUE);
    }

    Optional<Waiting> nextToPublish() {
        return between(publishedUpTo, Long.MAX_VALUE);
    }

    void storedUpTo(long key) {
        storedUpTo = Math.max(storedUpTo, key);
        if (labels.higherKey(storedUpTo) == null) {
            lost.end();
            leftToKafka.end();
        }
        trim();
    }

    void publishedUpTo(long key) {
        publishedUpTo = Math.max(publishedUpTo, key);
        unpublished.end();
        trim();
    }

    /** Keeps the batches that are not stored yet from leaving. Returns a key before theirs, for {@link #release}. */
    long pin() {
        pins.add(storedUpTo);
        return storedUpTo;
    }

    void release(long pin) {
        pins.remove(pin);
        trim();
    }

    /** Tells how many readings are lost with that. */
    long dropOverflow() {
        long lostReadings = 0;
        List<Long> dropped = new ArrayList<>();
        long left = bytes;
        for (Label oldest : labels.values()) {
            if (left <= maxBytes) {
                break;
            }
            if (oldest.key() > storedUpTo && publishing && oldest.key() <= publishedUpTo) {
                leftToKafka.add(1);
            } else if (oldest.key() > storedUpTo) {
                long readings = Tally.readingsIn(
                        RowsCodec.decode(read(oldest.key()).getBatch().getRows()));
                lost.add(readings);
                lostReadings += readings;
            } else if (oldest.key() > publishedUpTo) {
                unpublished.add(1);
            }
            dropped.add(oldest.key());
            left -= oldest.bytes();
        }
        remove(dropped);
        return lostReadings;
    }

    void close() {
        lost.end();
        leftToKafka.end();
        unpublished.end();
    }

    SpoolEntry read(long key) {
        return parse(key, spool.read(key));
    }

    static SpoolEntry parse(long key, byte[] entry) {
        try {
            return SpoolEntry.parseFrom(entry);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("entry " + key + " of the history spool is damaged", e);
        }
    }

    private void trim() {
        long done = Math.min(publishedUpTo, pins.isEmpty() ? storedUpTo : pins.element());
        remove(List.copyOf(labels.headMap(done, true).keySet()));
    }

    /** If the disk refuses, the journal's next rewrite removes them. */
    private void remove(List<Long> keys) {
        if (!keys.isEmpty()) {
            keys.stream().map(labels::remove).forEach(label -> bytes -= label.bytes());
            spool.remove(keys);
        }
    }
}
