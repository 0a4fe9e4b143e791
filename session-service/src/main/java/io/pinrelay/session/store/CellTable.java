package io.pinrelay.session.store;

import com.google.protobuf.UnsafeByteOperations;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The table of pin states and presences. */
final class CellTable {
    /** The join leaves out what has been deleted since; the order keeps two writers from deadlocking. */
    private static final String WRITE = """
            insert into session.cell as stored (target, slot, epoch, revision, state)
            select c.* from unnest($1::bigint[], $2::int[], $3::bigint[], $4::bigint[], $5::bytea[])
                     as c (target, slot, epoch, revision, state)
            join session.target on key = c.target
            order by c.target, c.slot
            on conflict (target, slot) do update
            set epoch = excluded.epoch, revision = excluded.revision, state = excluded.state
            where (excluded.epoch, excluded.revision) > (stored.epoch, stored.revision)
            """;

    private static final String READ =
            "select account, target, slot, state from session.cell join session.target on key = target where account = any($1)";

    private static final String LOCK = "select from session.account where id = any($1) order by id for share";

    private CellTable() {}

    /** Holds the accounts' edits off until the transaction ends. */
    static Future<RowSet<Row>> lock(SqlClient transaction, Long[] accounts) {
        return transaction.preparedQuery(LOCK).execute(Tuple.tuple().addArrayOfLong(accounts));
    }

    /** The caller has locked the cells' accounts, so no target goes away meanwhile. */
    static Future<?> write(SqlClient transaction, List<Cell> cells) {
        if (cells.isEmpty()) {
            return Future.succeededFuture();
        }
        return transaction
                .preparedQuery(WRITE)
                .execute(Tuple.of(
                        cells.stream().map(Cell::getTarget).toArray(Long[]::new),
                        cells.stream().map(Cell::getSlot).toArray(Integer[]::new),
                        cells.stream().map(Cell::getEpoch).toArray(Long[]::new),
                        cells.stream().map(Cell::getRevision).toArray(Long[]::new),
                        cells.stream()
                                .map(cell -> Buffer.buffer(cell.getState().toByteArray()))
                                .toArray(Buffer[]::new)));
    }

    /** By account. */
    static Future<Map<Long, List<Cell>>> read(Database database, Long[] accounts) {
        return database.query(READ, Tuple.tuple().addArrayOfLong(accounts))
                .map(rows -> rows.stream()
                        .map(row -> Cell.newBuilder()
                                .setAccount(row.getLong("account"))
                                .setTarget(row.getLong("target"))
                                .setSlot(row.getInteger("slot"))
                                .setState(UnsafeByteOperations.unsafeWrap(
                                        row.getBuffer("state").getBytes()))
                                .build())
                        .collect(Collectors.groupingBy(Cell::getAccount)));
    }
}
