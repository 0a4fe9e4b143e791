package io.pinrelay.telemetry;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.proto.Rows;
import io.pinrelay.telemetry.proto.Share;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;

/** A batch travels through Kafka as one share for each account. How it splits depends on nothing but the batch. */
public final class Shares {
    /** More than any node can take in a minute, and far from what would overflow a day's count. */
    private static final long MAX_COUNT = 1L << 36;

    /** Copies of a share have the same id. */
    public record Id(UUID origin, long sequence, long account) {}

    /** A share whose rows Postgres will take. */
    public record Decoded(String cluster, Id id, List<Tally> tallies) {}

    private Shares() {}

    public static List<Share> of(Batch batch) {
        return RowsCodec.decode(batch.getRows()).stream()
                .collect(groupingBy(tally -> tally.account, LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(account -> Share.newBuilder()
                        .setOrigin(batch.getOrigin())
                        .setSequence(batch.getSequence())
                        .setAccount(account.getKey())
                        .setRows(
                                RowsCodec.encode(account.getValue()).toBuilder().clearAccountDelta())
                        .build())
                .toList();
    }

    /** A batch is sorted by account, so each change of account starts a share. */
    static int countIn(Batch batch) {
        return 1
                + (int) batch.getRows().getAccountDeltaList().stream()
                        .skip(1)
                        .filter(delta -> delta != 0)
                        .count();
    }

    /**
     * Reads a message from the topic.
     *
     * @throws IllegalArgumentException if no node would have written this, with the reason
     */
    public static Decoded decode(byte[] message) {
        Share share = parse(message);
        Rows rows = share.getRows();
        int size = rows.getCountCount();
        require(size > 0 && size <= Journal.MAX_BATCH_ROWS, "it has no rows, or too many");
        require(
                rows.getCountList().stream().allMatch(count -> count > 0 && count <= MAX_COUNT),
                "a count is out of range");
        long spread = rows.getCountList().stream().filter(count -> count > 1).count();
        require(
                rows.getSeriesDeltaCount() == size
                        && rows.getLastTimeDeltaCount() == size
                        && rows.getLastCount() == size
                        && rows.getSumCount() == spread
                        && rows.getMinCount() == spread
                        && rows.getMaxCount() == spread
                        && rows.getAccountDeltaCount() == 0,
                "its columns differ in length");
        List<Tally> tallies = RowsCodec.decode(rows);
        require(tallies.stream().allMatch(Shares::hasSoundValues), "a value is not finite, or out of order");
        require(tallies.stream().allMatch(tally -> Tally.canHold(tally.lastTime)), "a time is out of range");
        return new Decoded(share.getCluster(), new Id(origin(share), share.getSequence(), share.getAccount()), tallies);
    }

    private static Share parse(byte[] message) {
        try {
            return Share.parseFrom(message);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("it is not a Share in protobuf", e);
        }
    }

    private static UUID origin(Share share) {
        try {
            return UUID.fromString(share.getOrigin());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("its origin is not a UUID", e);
        }
    }

    private static boolean hasSoundValues(Tally tally) {
        return Double.isFinite(tally.min)
                && Double.isFinite(tally.max)
                && tally.min <= tally.last
                && tally.last <= tally.max
                && Math.abs(tally.sum) <= Tally.MAX_SUM;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
