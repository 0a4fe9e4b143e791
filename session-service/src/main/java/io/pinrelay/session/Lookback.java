package io.pinrelay.session;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.OffsetDateTime;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks Postgres every two seconds what other processes have changed of late, also during an outage. A change is seen many
 * times. The service's context owns it.
 */
final class Lookback {
    private static final int PERIOD_MILLIS = 2_000;

    /** The minute covers a transaction that was under way at the last look, and a load that was. */
    private static final String RECENT =
            "select now(), %s from (select) always left join %s on %s > coalesce($1, now()) - interval '1 minute'";

    private final Database database;
    private final String query;
    private final Trouble trouble;
    private Future<Void> round = Future.succeededFuture();
    private @Nullable OffsetDateTime lookedAt;

    Lookback(Database database, String columns, String table, String timeColumn, Trouble trouble) {
        this.database = database;
        this.query = RECENT.formatted(columns, table, timeColumn);
        this.trouble = trouble;
    }

    /** If nothing has changed, the handler gets one row of nulls. The timer ends with the service. */
    void start(Vertx vertx, Function<RowSet<Row>, Future<Void>> handler) {
        vertx.setPeriodic(1, PERIOD_MILLIS, timer -> {
            if (round.isComplete()) {
                round = database.query(query, Tuple.tuple().addOffsetDateTime(lookedAt))
                        .compose(rows -> handler.apply(rows)
                                .onSuccess(handled ->
                                        lookedAt = rows.iterator().next().getOffsetDateTime(0)))
                        .onFailure(trouble::report);
            }
        });
    }
}
