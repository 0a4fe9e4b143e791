package io.pinrelay.telemetry.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** How far each partition is stored, and what in it could not be decoded. */
final class Offsets {
    private static final int KEPT_MESSAGES = 1_000;
    private static final int KEPT_BYTES = 16_384;

    private static final String ENTER = """
            INSERT INTO telemetry.offsets (topic, partition) SELECT $1, unnest($2::integer[]) ORDER BY 2
            ON CONFLICT DO NOTHING""";

    private static final String LOAD =
            "SELECT partition, next_offset FROM telemetry.offsets WHERE topic = $1 AND partition = ANY ($2)";

    private static final String MOVE = """
            UPDATE telemetry.offsets AS known SET next_offset = moved.next, set_aside = known.set_aside + moved.bad
            FROM unnest($2::integer[], $3::bigint[], $4::bigint[], $5::bigint[]) AS moved (partition, previous, next, bad)
            WHERE topic = $1 AND known.partition = moved.partition AND known.next_offset = moved.previous""";

    private static final String SET_ASIDE =
            "INSERT INTO telemetry.set_aside (topic, partition, \"offset\", reason, value) VALUES ($1, $2, $3, $4, $5)";

    private static final String TRIM = """
            DELETE FROM telemetry.set_aside WHERE id IN (
                SELECT id FROM telemetry.set_aside WHERE id <= (SELECT max(id) FROM telemetry.set_aside) - $1
                FOR UPDATE SKIP LOCKED)""";

    /** Another processor has stored from one of the partitions. */
    static final class Overtaken extends RuntimeException {
        Overtaken() {
            super("another processor has moved the offsets", null, false, false);
        }
    }

    private final Database database;
    private final String topic;

    Offsets(Database database, String topic) {
        this.database = database;
        this.topic = topic;
    }

    /** By partition, the offset of the first message that is not stored. */
    Future<Map<Integer, Long>> load(Collection<Integer> partitions) {
        Tuple arguments = Tuple.of(topic).addArrayOfInteger(partitions.toArray(Integer[]::new));
        return database.query(ENTER, arguments)
                .compose(entered -> database.query(LOAD, arguments))
                .map(rows -> rows.stream().collect(toMap(row -> row.getInteger(0), row -> row.getLong(1))));
    }

    /** Moves the offsets past a flush, with its transaction. Fails with {@link Overtaken} unless they are as known. */
    Future<?> move(SqlClient transaction, Map<Integer, Long> known, Flush flush) {
        List<Integer> partitions = List.copyOf(flush.nextOffsets().keySet());
        Tuple arguments = Tuple.of(topic)
                .addArrayOfInteger(partitions.toArray(Integer[]::new))
                .addArrayOfLong(partitions.stream().map(known::get).toArray(Long[]::new))
                .addArrayOfLong(flush.nextOffsets().values().toArray(Long[]::new))
                .addArrayOfLong(partitions.stream()
                        .map(partition -> undecodableIn(flush, partition))
                        .toArray(Long[]::new));
        return transaction
                .preparedQuery(MOVE)
                .execute(arguments)
                .compose(moved -> moved.rowCount() == partitions.size()
                        ? setAside(transaction, flush.undecodable())
                        : failedFuture(new Overtaken()));
    }

    private Future<Void> setAside(SqlClient transaction, List<Flush.Undecodable> messages) {
        if (messages.isEmpty()) {
            return succeededFuture();
        }
        List<Tuple> rows = messages.stream()
                .skip(Math.max(0, messages.size() - KEPT_MESSAGES))
                .map(this::row)
                .toList();
        return transaction
                .preparedQuery(SET_ASIDE)
                .executeBatch(rows)
                .compose(kept -> transaction.preparedQuery(TRIM).execute(Tuple.of((long) KEPT_MESSAGES)))
                .mapEmpty();
    }

    private Tuple row(Flush.Undecodable bad) {
        byte[] value = Flush.valueOf(bad.message());
        Buffer start = Buffer.buffer().appendBytes(value, 0, Math.min(value.length, KEPT_BYTES));
        return Tuple.of(topic, bad.message().partition(), bad.message().offset(), bad.reason(), start);
    }

    private static long undecodableIn(Flush flush, int partition) {
        return flush.undecodable().stream()
                .filter(bad -> bad.message().partition() == partition)
                .count();
    }
}
