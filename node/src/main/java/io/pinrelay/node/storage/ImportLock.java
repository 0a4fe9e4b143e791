package io.pinrelay.node.storage;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Keeps a database to one import at a time. It ends with its connection, so also with a process that dies. */
public final class ImportLock implements AutoCloseable {
    /** Postgres needs a moment to notice that the last holder has died. */
    private static final String TAKE =
            "set lock_timeout = '1s'; select pg_advisory_lock(hashtextextended('pinrelay.import', 0))";

    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private final Connection connection;

    private ImportLock(Connection connection) {
        this.connection = connection;
    }

    public static ImportLock take(DatabaseUrl url) {
        ImportLock lock = new ImportLock(url.connect());
        try (Statement statement = lock.connection.createStatement()) {
            statement.execute(TAKE);
            return lock;
        } catch (SQLException e) {
            lock.close();
            throw LOCK_NOT_AVAILABLE.equals(e.getSQLState())
                    ? new StartFailure("another import into the database " + url + " is running")
                    : Failures.of("cannot lock the database " + url, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw Failures.of("cannot unlock the database", e);
        }
    }
}
