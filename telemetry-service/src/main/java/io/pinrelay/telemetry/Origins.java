package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.store.RollupStore;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.UUID;

/** The watermarks by which each batch is stored once. Any thread may use it. */
final class Origins {
    /** Changes no row if the batch was applied before. If that is still under way, this waits for its outcome. */
    private static final String CLAIM = """
            INSERT INTO telemetry.origins AS known (origin, spool, sequence) VALUES ($1, $2, $3)
            ON CONFLICT (origin) DO UPDATE SET sequence = excluded.sequence WHERE known.sequence < excluded.sequence""";

    private final Database database;
    private final RollupStore store;

    Origins(Database database, RollupStore store) {
        this.database = database;
        this.store = store;
    }

    /** Adds a batch to the minutes, hours and days, unless that has been done. */
    Future<Void> apply(Batch batch, UUID spool) {
        Tuple claim = Tuple.of(UUID.fromString(batch.getOrigin()), spool, batch.getSequence());
        return database.transaction(transaction -> transaction
                .preparedQuery(CLAIM)
                .execute(claim)
                .compose(claimed -> claimed.rowCount() == 0
                        ? succeededFuture()
                        : store.add(transaction, RowsCodec.decode(batch.getRows()))));
    }

    /** Deletes the watermarks of a spool's earlier runs, of which no batch can come again. */
    Future<Void> forgetAllBut(Journal.Origins origins) {
        Tuple arguments =
                Tuple.of(origins.spool()).addArrayOfUUID(origins.live().toArray(UUID[]::new));
        return database.query("DELETE FROM telemetry.origins WHERE spool = $1 AND origin <> ALL ($2)", arguments)
                .mapEmpty();
    }
}
