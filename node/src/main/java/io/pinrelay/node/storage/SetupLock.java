package io.pinrelay.node.storage;

import io.pinrelay.node.Failures;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Supplier;

/** Has nodes that start together take turns at what must be made once. A usual start does not take it. */
public final class SetupLock {
    /** "pinrelay" in ASCII. */
    private static final long KEY = 0x70696e72656c6179L;

    private SetupLock() {}

    /** Blocks until it is this process's turn. The lock ends with the connection, so also with a process that dies. */
    public static <T> T holding(DatabaseUrl url, Supplier<T> work) {
        try (Connection connection = url.connect()) {
            take(connection);
            return work.get();
        } catch (SQLException e) {
            throw Failures.of("cannot set up the database " + url, e);
        }
    }

    public static void take(Connection connection) throws SQLException {
        call(connection, "pg_advisory_lock");
    }

    /** For readers, who keep migrations and restores away but not each other. */
    public static void share(Connection connection) throws SQLException {
        call(connection, "pg_advisory_lock_shared");
    }

    private static void call(Connection connection, String function) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("select " + function + "(" + KEY + ")");
        }
    }
}
