package io.pinrelay.job.store;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;

/** Where a statement runs: on the pool, or in someone's transaction. */
@FunctionalInterface
public interface Sql {
    Future<RowSet<Row>> query(String statement, Tuple arguments);

    static Sql in(SqlClient transaction) {
        return (statement, arguments) -> transaction.preparedQuery(statement).execute(arguments);
    }
}
