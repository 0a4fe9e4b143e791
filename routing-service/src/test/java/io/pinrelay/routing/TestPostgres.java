package io.pinrelay.routing;

import io.vertx.pgclient.PgConnectOptions;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.flywaydb.core.Flyway;

/** A database of its own for each test, on one real Postgres that ends with the JVM. */
final class TestPostgres {
    private static final EmbeddedPostgres SERVER = start();
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private final String name = "test" + DATABASES.incrementAndGet();

    TestPostgres() {
        execute("create database " + name, "postgres");
    }

    /** Each user can be cut off by itself. */
    PgConnectOptions optionsFor(String user) {
        if (number("select count(*) from pg_roles where rolname = '" + role(user) + "'") == 0) {
            execute("create role " + role(user) + " superuser login");
        }
        return new PgConnectOptions()
                .setHost("127.0.0.1")
                .setPort(SERVER.getPort())
                .setUser(role(user))
                .setDatabase(name);
    }

    void cutOff(String user) {
        execute("alter role " + role(user) + " nologin");
        execute("select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = '" + role(user) + "'");
    }

    void letIn(String user) {
        execute("alter role " + role(user) + " login");
    }

    void execute(String sql) {
        execute(sql, name);
    }

    long number(String sql) {
        try (Connection connection = SERVER.getDatabase("postgres", name).getConnection();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private String role(String user) {
        return name + "_" + user;
    }

    private static void execute(String sql, String database) {
        try (Connection connection = SERVER.getDatabase("postgres", database).getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static EmbeddedPostgres start() {
        try {
            EmbeddedPostgres server = EmbeddedPostgres.start();
            Flyway.configure()
                    .dataSource(server.getTemplateDatabase())
                    .schemas("routing")
                    .locations("db/routing")
                    .load()
                    .migrate();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
