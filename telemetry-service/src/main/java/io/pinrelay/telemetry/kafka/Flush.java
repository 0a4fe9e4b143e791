package io.pinrelay.telemetry.kafka;

import static java.util.Objects.requireNonNullElse;

import io.pinrelay.telemetry.Shares;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The messages that a processor stores in one transaction.
 *
 * @param nextOffsets by partition, where reading goes on after them
 */
record Flush(List<Shares.Decoded> shares, List<Undecodable> undecodable, Map<Integer, Long> nextOffsets) {
    private static final int ENOUGH_ROWS = 5_000;

    record Undecodable(ConsumerRecord<byte[], byte[]> message, String reason) {}

    /** Takes messages until it has enough for a transaction. It passes over those of other clusters. */
    static Flush take(Iterator<ConsumerRecord<byte[], byte[]>> messages, String cluster) {
        Flush flush = new Flush(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
        int rows = 0;
        while (messages.hasNext() && rows < ENOUGH_ROWS) {
            ConsumerRecord<byte[], byte[]> message = messages.next();
            flush.nextOffsets.put(message.partition(), message.offset() + 1);
            try {
                Shares.Decoded share = Shares.decode(valueOf(message));
                if (share.cluster().equals(cluster)) {
                    flush.shares.add(share);
                    rows += share.tallies().size();
                }
            } catch (IllegalArgumentException e) {
                flush.undecodable.add(new Undecodable(message, String.valueOf(e.getMessage())));
            }
        }
        return flush;
    }

    static byte[] valueOf(ConsumerRecord<byte[], byte[]> message) {
        return requireNonNullElse(message.value(), new byte[0]);
    }
}
