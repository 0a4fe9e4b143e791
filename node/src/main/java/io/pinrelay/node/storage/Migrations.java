package io.pinrelay.node.storage;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.PGConnection;

/** Brings a database up to this release. Each module has a schema, a folder db/SCHEMA and a history of its own. */
public final class Migrations {
    /** Each schema's last migration. A database that has just these starts without Flyway, which is slow to load. */
    static final List<Map.Entry<String, String>> LATEST = List.of(
            entry("node", "3"),
            entry("routing", "2"),
            entry("telemetry", "5"),
            entry("session", "7"),
            entry("job", "2"));

    /** In the order in which they are migrated. */
    public static final List<String> SCHEMAS =
            LATEST.stream().map(Map.Entry::getKey).toList();

    /** The table in each schema that lists its applied migrations. */
    public static final String HISTORY = "flyway_schema_history";

    private final DataSource source;
    private final DatabaseUrl url;

    private Migrations(DataSource source, DatabaseUrl url) {
        this.source = source;
        this.url = url;
    }

    public static void apply(DatabaseUrl url) {
        try {
            if (isLatest(url)) {
                return;
            }
            Migrations migrations = new Migrations(url.dataSource(), url);
            // Every schema is checked before any is changed.
            List<Flyway> outdated = SCHEMAS.stream()
                    .map(schema -> migrations.of(schema).load())
                    .filter(flyway -> migrations.history(flyway).pending().length > 0)
                    .toList();
            if (!outdated.isEmpty()) {
                // Flyway's own lock does not cover the making of a schema.
                SetupLock.holding(
                        url, () -> outdated.stream().map(Flyway::migrate).toList());
            }
        } catch (FlywayException | SQLException e) {
            throw Failures.of("cannot migrate the database " + url, e);
        }
    }

    /** Migrations that are part of the caller's transaction, and last only if the caller commits it. */
    public static Migrations within(Connection transaction, DatabaseUrl url) {
        return new Migrations(new OneTransaction(transaction), url);
    }

    /** The version of each schema that has one. Refuses a database of a newer release. */
    public Map<String, String> versions() {
        Map<String, String> versions = new LinkedHashMap<>();
        for (String schema : SCHEMAS) {
            MigrationInfo current = history(of(schema).load()).current();
            if (current != null && current.getVersion() != null) {
                versions.put(schema, current.getVersion().getVersion());
            }
        }
        return versions;
    }

    /** Whether this release has that migration. */
    public boolean knows(String schema, String version) {
        return SCHEMAS.contains(schema)
                && steps(schema).stream()
                        .anyMatch(step -> step.getState().isResolved()
                                && step.getVersion().getVersion().equals(version));
    }

    /** Whether Pinrelay made the schema. Another program may have one of the same name, even with Flyway. */
    public boolean made(String schema) {
        List<MigrationInfo> steps = steps(schema);
        return !steps.isEmpty()
                && steps.getFirst().getState() == MigrationState.SUCCESS
                && steps.getFirst().isDescriptionMatching();
    }

    public void migrateTo(Map<String, String> versions) {
        for (String schema : SCHEMAS) {
            String version = versions.get(schema);
            if (version != null) {
                of(schema).target(version).load().migrate();
            }
        }
    }

    public void migrate() {
        SCHEMAS.forEach(schema -> of(schema).load().migrate());
    }

    /** Fails only if it cannot connect, or the encoding is unfit. Whatever else is amiss, Flyway names it. */
    static boolean isLatest(DatabaseUrl url) throws SQLException {
        String question = LATEST.stream()
                .map(last -> "(select max(version::int) = %s and bool_and(success) from %s.%s)"
                        .formatted(last.getValue(), last.getKey(), HISTORY))
                .collect(joining(" and ", "select ", ""));
        try (Connection connection = url.connect()) {
            requireUnicode(connection, url);
            try (Statement statement = connection.createStatement();
                    ResultSet answer = statement.executeQuery(question)) {
                return answer.next() && answer.getBoolean(1);
            } catch (SQLException _) {
                return false;
            }
        }
    }

    /** Postgres would refuse a batch with one foreign character for ever. SQL_ASCII stores any bytes as they come. */
    private static void requireUnicode(Connection connection, DatabaseUrl url) throws SQLException {
        String encoding = connection.unwrap(PGConnection.class).getParameterStatus("server_encoding");
        if (!"UTF8".equals(encoding) && !"SQL_ASCII".equals(encoding)) {
            throw new StartFailure("the database " + url + " has the encoding " + encoding
                    + ", which cannot hold all text: use one made with ENCODING 'UTF8' TEMPLATE template0");
        }
    }

    private List<MigrationInfo> steps(String schema) {
        return Arrays.stream(of(schema).load().info().all())
                .filter(step -> step.getVersion() != null)
                .toList();
    }

    private FluentConfiguration of(String schema) {
        return Flyway.configure()
                .dataSource(source)
                .schemas(schema)
                .table(HISTORY)
                .locations("classpath:db/" + schema)
                .placeholderReplacement(false);
    }

    private MigrationInfoService history(Flyway flyway) {
        MigrationInfoService history = flyway.info();
        if (Arrays.stream(history.applied()).anyMatch(step -> step.getState() == MigrationState.FUTURE_SUCCESS)) {
            throw new StartFailure("the database " + url + " belongs to a newer release of Pinrelay: run that one");
        }
        return history;
    }
}
