package io.pinrelay.node.storage;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.MigrationState;

/** Brings a database up to this release. Each module has a schema, a folder db/SCHEMA and a history of its own. */
public final class Migrations {
    private static final List<String> SCHEMAS = List.of("node", "routing", "telemetry", "session", "job");

    private Migrations() {}

    public static void apply(DatabaseUrl url) {
        DataSource source = url.dataSource();
        try {
            source.getConnection().close();
        } catch (SQLException e) {
            throw Failures.of("cannot connect to the database " + url, e);
        }
        try {
            // Every schema is checked before any is changed.
            List<Flyway> outdated = SCHEMAS.stream()
                    .map(schema -> Flyway.configure()
                            .dataSource(source)
                            .schemas(schema)
                            .locations("classpath:db/" + schema)
                            .placeholderReplacement(false)
                            .load())
                    .filter(flyway -> isOutdated(flyway.info(), url))
                    .toList();
            if (!outdated.isEmpty()) {
                // Flyway's own lock does not cover the making of a schema.
                SetupLock.holding(
                        url, () -> outdated.stream().map(Flyway::migrate).toList());
            }
        } catch (FlywayException e) {
            throw Failures.of("cannot migrate the database " + url, e);
        }
    }

    private static boolean isOutdated(MigrationInfoService history, DatabaseUrl url) {
        if (Arrays.stream(history.applied()).anyMatch(step -> step.getState() == MigrationState.FUTURE_SUCCESS)) {
            throw new StartFailure("the database " + url + " belongs to a newer release of Pinrelay: run that one");
        }
        return history.pending().length > 0;
    }
}
