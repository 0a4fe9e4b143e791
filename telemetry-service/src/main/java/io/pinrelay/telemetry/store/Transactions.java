package io.pinrelay.telemetry.store;

import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.function.Function;

/** Transactions that take locks for which other processes wait. */
public final class Transactions {
    private static final String IMPATIENT = "SET LOCAL idle_in_transaction_session_timeout = '5s'";

    private Transactions() {}

    /** Postgres ends it soon after this process freezes or vanishes, so that the cluster's history goes on. */
    public static <T> Future<T> holdingLocks(Database database, Function<SqlClient, Future<T>> work) {
        return database.transaction(
                transaction -> transaction.query(IMPATIENT).execute().compose(set -> work.apply(transaction)));
    }
}
