package io.pinrelay.node.backup;

import static java.util.stream.Collectors.joining;

import io.pinrelay.node.backup.Manifest.Table;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** The one connection of a backup or a restore. What it has not committed when it closes is undone. */
final class Sql implements AutoCloseable {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Whatever the server's defaults: no time limit, and text that every Postgres reads back exactly. */
    private static final String SETTINGS = """
            select set_config(name, value, false) from (values
                ('statement_timeout', '0'), ('lock_timeout', '0'), ('transaction_timeout', '0'),
                ('idle_in_transaction_session_timeout', '0'), ('idle_session_timeout', '0'),
                ('extra_float_digits', '3'), ('IntervalStyle', 'postgres'), ('bytea_output', 'hex'),
                ('standard_conforming_strings', 'on'), ('row_security', 'off'), ('search_path', 'pg_catalog'),
                ('default_transaction_isolation', 'read committed')) wanted (name, value)
            where name in (select name from pg_settings)""";

    final Connection connection;

    /** @param stop when it completes, whatever the connection is doing fails */
    @SuppressWarnings("FutureReturnValueIgnored") // Aborting does not fail.
    Sql(DatabaseUrl url, CompletableFuture<?> stop) {
        connection = url.connect();
        stop.thenRun(this::abort);
    }

    static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    /** As COPY names it. */
    static String withColumns(Table table) {
        return table.name().sql()
                + table.columns().stream().map(column -> quote(column.name())).collect(joining(", ", " (", ")"));
    }

    /** Pinrelay's schemas, as a parameter. */
    static Object schemas() {
        return Migrations.SCHEMAS.toArray(String[]::new);
    }

    void prepare() throws SQLException {
        run(SETTINGS);
    }

    void run(String statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
    }

    <T> List<T> list(String query, RowReader<T> reader, Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                List<T> found = new ArrayList<>();
                while (rows.next()) {
                    found.add(reader.read(rows));
                }
                return found;
            }
        }
    }

    List<String> texts(String query, Object... arguments) throws SQLException {
        return list(query, row -> row.getString(1), arguments);
    }

    boolean isTrue(String query, Object... arguments) throws SQLException {
        return list(query, row -> row.getBoolean(1), arguments).contains(true);
    }

    boolean exists(String relation) throws SQLException {
        return isTrue("select to_regclass(?) is not null", relation);
    }

    CopyManager copy() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    /** Without the cancel, Postgres would finish a long statement, with its locks, before it noticed. */
    private void abort() {
        try {
            try {
                connection.unwrap(PGConnection.class).cancelQuery();
            } finally {
                connection.abort(Runnable::run);
            }
        } catch (SQLException closedAlready) {
            // The work is over.
        }
    }
}
