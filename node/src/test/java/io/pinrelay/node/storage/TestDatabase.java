package io.pinrelay.node.storage;

import io.pinrelay.node.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A real Postgres that stands for the operator's own, and that a test can stop and start. */
public final class TestDatabase implements AutoCloseable {
    private final EmbeddedPostgres postgres;
    private final PostgresServer server;

    public TestDatabase(Path folder) throws IOException {
        UnpackedPostgres.copyWithDatabaseInto(folder);
        postgres = EmbeddedPostgres.join(folder);
        server = new PostgresServer(folder.toRealPath().resolve("postgres"));
    }

    public DatabaseUrl url() {
        return postgres.url();
    }

    /** As a value of PINRELAY_DATABASE_URL. */
    public String setting() {
        return "postgres://" + url().user() + ":" + url().password() + "@" + url();
    }

    public Connection connect() throws SQLException {
        return url().dataSource().getConnection();
    }

    /** Runs a statement, and returns the first value that it gives, if any. */
    public String sql(String text) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            ResultSet rows = statement.execute(text) ? statement.getResultSet() : null;
            return rows != null && rows.next() ? rows.getString(1) : null;
        } catch (SQLException e) {
            throw Failures.of(text, e);
        }
    }

    public void stop() throws IOException {
        server.stop();
    }

    public void start() throws IOException {
        postgres.revive();
    }

    @Override
    public void close() throws IOException {
        postgres.close();
    }
}
