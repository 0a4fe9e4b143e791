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
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A pool of Postgres connections on which nothing waits for ever. Any thread may use it, and futures complete on the
 * caller's context. A write that fails may still have been committed.
 */
public final class Database {
    /** Postgres is frozen, overloaded or out of reach. */
    public static final class NoAnswer extends RuntimeException {
        NoAnswer() {
            super("Postgres did not answer in time", null, false, false);
        }
    }

    /** Has Postgres free a vanished client's connection and locks after a minute. Left to the system, it is two hours. */
    public static final Map<String, String> SERVER_PROBES =
            Map.of("tcp_keepalives_idle", "30", "tcp_keepalives_interval", "10", "tcp_keepalives_count", "3");

    private static final int FIRST_PROBE_SECONDS = 10;
    private static final int NEXT_PROBE_SECONDS = 2;

    private final Pool pool;
    private final int connections;
    private final long timeoutMillis;

    /** Both ends give up after the time-out, so neither a frozen Postgres nor a frozen node holds up the other. */
    public Database(Vertx vertx, PgConnectOptions server, int connections, Duration timeout) {
        this.connections = connections;
        timeoutMillis = timeout.toMillis();
        PgConnectOptions options = new PgConnectOptions(server)
                .setCachePreparedStatements(true)
                .addProperty("application_name", "pinrelay")
                // A statement that follows a lock must see what the lock's last holder has committed.
                .addProperty("default_transaction_isolation", "read committed")
                .addProperty("statement_timeout", Long.toString(timeoutMillis))
                .addProperty("idle_in_transaction_session_timeout", Long.toString(timeoutMillis));
        SERVER_PROBES.forEach(options::addProperty);
        NetClientOptions tcp = new NetClientOptions().setConnectTimeout((int) timeoutMillis);
        // The user time-out covers only what is unacknowledged. A connection that waits for an answer needs the probes.
        tcp.setTcpUserTimeout((int) timeoutMillis)
                .setTcpKeepAlive(true)
                .setTcpKeepAliveIdleSeconds(FIRST_PROBE_SECONDS)
                .setTcpKeepAliveIntervalSeconds(NEXT_PROBE_SECONDS);
        pool = PgBuilder.pool()
                .connectingTo(options)
                .with(new PoolOptions()
                        .setMaxSize(connections)
                        .setConnectionTimeout((int) timeoutMillis)
                        .setConnectionTimeoutUnit(MILLISECONDS))
                .with(tcp)
                .using(vertx)
                .build();
    }

    /** Opens all connections ahead of need, since each takes several round trips and a slow hash. */
    public Future<Void> fill() {
        List<Future<SqlConnection>> opened =
                Stream.generate(pool::getConnection).limit(connections).toList();
        return Future.join(opened).transform(all -> {
            opened.forEach(connection -> connection.onSuccess(SqlConnection::close));
            return Future.succeededFuture();
        });
    }

    public Future<RowSet<Row>> query(String sql, Tuple arguments) {
        // Asked directly, the pool keeps a query that has timed out in its queue until a connection is free.
        return within(
                timeoutMillis,
                pool.withConnection(connection -> connection.preparedQuery(sql).execute(arguments)));
    }

    /**
     * Commits if the work succeeds, and rolls back if it fails. Postgres holds each step to the time-out. The whole may
     * take twice that, since from another region it is a dozen long round trips.
     */
    public <T> Future<T> transaction(Function<SqlClient, Future<T>> work) {
        return transaction(Duration.ofMillis(2 * timeoutMillis), work);
    }

    public <T> Future<T> transaction(Duration patience, Function<SqlClient, Future<T>> work) {
        return within(patience.toMillis(), pool.withTransaction(work::apply));
    }

    public Future<Void> close() {
        return pool.close();
    }

    private static <T> Future<T> within(long millis, Future<T> answer) {
        return answer.timeout(millis, MILLISECONDS)
                .recover(cause -> Future.failedFuture(isTimeout(cause) ? new NoAnswer() : cause));
    }

    /** The pool's own, for want of a connection, has no type. */
    private static boolean isTimeout(Throwable failure) {
        return failure instanceof TimeoutException || "Timeout".equals(failure.getMessage());
    }
}
