package io.pinrelay.core.storage;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.function.Function;

/**
 * A pool of Postgres connections on which nothing waits for ever. Any thread may use it, and futures complete on the
 * caller's context. A write that fails may still have been committed.
 */
public final class Database {
    private final Pool pool;
    private final long timeoutMillis;

    /** Both ends give up after the time-out, so neither a frozen Postgres nor a frozen node holds up the other. */
    public Database(Vertx vertx, PgConnectOptions server, int connections, Duration timeout) {
        timeoutMillis = timeout.toMillis();
        PgConnectOptions options = new PgConnectOptions(server)
                .setCachePreparedStatements(true)
                .addProperty("application_name", "pinrelay")
                .addProperty("statement_timeout", Long.toString(timeoutMillis))
                .addProperty("idle_in_transaction_session_timeout", Long.toString(timeoutMillis));
        pool = PgBuilder.pool()
                .connectingTo(options)
                .with(new PoolOptions()
                        .setMaxSize(connections)
                        .setConnectionTimeout((int) timeoutMillis)
                        .setConnectionTimeoutUnit(MILLISECONDS))
                .with(new NetClientOptions()
                        .setConnectTimeout((int) timeoutMillis)
                        .setTcpKeepAlive(true)
                        .setTcpUserTimeout((int) timeoutMillis))
                .using(vertx)
                .build();
    }

    public Future<RowSet<Row>> query(String sql, Tuple arguments) {
        return pool.preparedQuery(sql).execute(arguments).timeout(timeoutMillis, MILLISECONDS);
    }

    /** Commits if the work succeeds, and rolls back if it fails. */
    public <T> Future<T> transaction(Function<SqlClient, Future<T>> work) {
        return pool.withTransaction(work::apply).timeout(timeoutMillis, MILLISECONDS);
    }

    public Future<Void> close() {
        return pool.close();
    }
}
