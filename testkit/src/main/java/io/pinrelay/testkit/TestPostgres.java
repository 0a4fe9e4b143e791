package io.pinrelay.testkit;

import io.vertx.pgclient.PgConnectOptions;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import io.zonky.test.db.postgres.util.ArchUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.flywaydb.core.Flyway;

/** A database of its own for each test, on one real Postgres that ends with the JVM. */
public final class TestPostgres {
    private static final EmbeddedPostgres SERVER = start();
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static final Map<List<String>, String> TEMPLATES = new ConcurrentHashMap<>();

    private final String name;

    /** The database has these schemas, each migrated from {@code db/SCHEMA} on the class path. */
    public TestPostgres(String... schemas) {
        name = copyOf(TEMPLATES.computeIfAbsent(List.of(schemas), TestPostgres::migrated));
    }

    public PgConnectOptions options() {
        return new PgConnectOptions()
                .setHost("127.0.0.1")
                .setPort(SERVER.getPort())
                .setUser("postgres")
                .setDatabase(name);
    }

    /** As PINRELAY_DATABASE_URL takes it. */
    public String url() {
        return "postgres://postgres:postgres@127.0.0.1:" + SERVER.getPort() + "/" + name;
    }

    /** Each user can be cut off by itself. */
    public PgConnectOptions optionsFor(String user) {
        if (number("SELECT count(*) FROM pg_roles WHERE rolname = '" + role(user) + "'") == 0) {
            execute("CREATE ROLE " + role(user) + " SUPERUSER LOGIN");
        }
        return options().setUser(role(user));
    }

    public void cutOff(String user) {
        execute("ALTER ROLE " + role(user) + " NOLOGIN");
        disconnect("usename = '" + role(user) + "'");
    }

    public void letIn(String user) {
        execute("ALTER ROLE " + role(user) + " LOGIN");
    }

    /** Cuts the connections to this database, and refuses new ones. Other tests' databases go on. */
    public void goDown() {
        administer("ALTER DATABASE " + name + " ALLOW_CONNECTIONS false");
        disconnect("datname = '" + name + "'");
    }

    public void comeBack() {
        administer("ALTER DATABASE " + name + " ALLOW_CONNECTIONS true");
    }

    public void execute(String sql) {
        on(name, statement -> statement.execute(sql));
    }

    /** The first column of the first row. */
    public long number(String sql) {
        return number(name, sql);
    }

    /** Does something while a transaction holds the locks that this statement takes. */
    public void holding(String sql, Runnable meanwhile) {
        on(name, statement -> {
            statement.execute("BEGIN");
            statement.execute(sql);
            meanwhile.run();
            return statement.execute("ROLLBACK");
        });
    }

    /** Whether a statement that starts like this is waiting for a lock. */
    public boolean waitsOn(String sql) {
        return 0
                < number("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                        + " AND wait_event_type = 'Lock' AND starts_with(query, '" + sql + "')");
    }

    private String role(String user) {
        return name + "_" + user;
    }

    /** A connection that was let in a moment ago is not listed yet, and shows only by the lock of its start. */
    private static void disconnect(String whom) {
        awaitNone("pg_locks WHERE locktype = 'virtualxid' AND pid NOT IN (SELECT pid FROM pg_stat_activity)");
        awaitNone("(SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE " + whom + ") AS signalled");
    }

    private static void awaitNone(String rows) {
        Patience.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> number("postgres", "SELECT count(*) FROM " + rows) == 0);
    }

    private static long number(String database, String sql) {
        return on(database, statement -> {
            try (ResultSet result = statement.executeQuery(sql)) {
                result.next();
                return result.getLong(1);
            }
        });
    }

    private interface Work<T> {
        T with(Statement statement) throws SQLException;
    }

    private static <T> T on(String database, Work<T> work) {
        try (Connection connection = SERVER.getDatabase("postgres", database).getConnection();
                Statement statement = connection.createStatement()) {
            return work.with(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void administer(String sql) {
        on("postgres", statement -> statement.execute(sql));
    }

    private static String copyOf(String template) {
        String database = "test" + DATABASES.incrementAndGet();
        administer("CREATE DATABASE " + database + " TEMPLATE " + template);
        return database;
    }

    private static String migrated(List<String> schemas) {
        String database = copyOf("template1");
        for (String schema : schemas) {
            Flyway.configure()
                    .dataSource(SERVER.getDatabase("postgres", database))
                    .schemas(schema)
                    .locations("db/" + schema)
                    .placeholderReplacement(false)
                    .load()
                    .migrate();
        }
        return database;
    }

    /** The library's own search refuses the class path of process tests, which has the node's copy of these too. */
    private static InputStream programs(String system, String processor) {
        String build = system.equals("Darwin") ? "darwin-x86_64" : "linux-" + ArchUtils.normalize(processor);
        return TestPostgres.class.getResourceAsStream("/postgres-" + build + ".txz");
    }

    private static EmbeddedPostgres start() {
        try {
            return EmbeddedPostgres.builder()
                    .setPgBinaryResolver(TestPostgres::programs)
                    .setPort(FreePorts.take(1))
                    .setDataDirectory(Scratch.folder("postgres"))
                    .setCleanDataDirectory(false)
                    .setServerConfig("autovacuum", "off")
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
