package io.pinrelay.cluster.rig;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.QuickUsers;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.testkit.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A cluster's database. Each node logs in under its own name, so that Postgres can say who did what. */
public final class Postgres implements AutoCloseable {
    private static final String PASSWORD = "only-for-tests";

    /** Notes, as each edit commits, who wrote it and who is the account's home at that moment. */
    private static final String AUDIT = """
            create table audit (account bigint, writer text, home text, epoch bigint);
            create function audit() returns trigger language plpgsql as $$ begin
                insert into public.audit
                select new.account, session_user, name, epoch
                from routing.placement join routing.node on node.id = placement.node where account = new.account;
                return null;
            end $$;
            create constraint trigger audit after insert or update on session.dashboard
                deferrable initially deferred for each row execute function audit()
            """;

    private final TestDatabase server;
    private final Path pidFile;

    /** Tests poll, and a login costs far more than their questions. */
    private Connection kept;

    private List<ProcessHandle> frozen = List.of();

    Postgres(Path folder) throws IOException {
        server = new TestDatabase(folder);
        pidFile = folder.resolve("postgres/data/postmaster.pid");
        Files.writeString(
                folder.resolve("postgres/data/pg_hba.conf"), "host all all 10.0.0.0/8 scram-sha-256\n", APPEND);
        server.sql("alter system set max_connections = 100");
        server.sql("alter system set shared_preload_libraries = pg_stat_statements");
        server.sql("create extension pg_stat_statements");
        server.stop();
        server.start();
    }

    public Path dataFolder() {
        return pidFile.getParent();
    }

    void addUser(Credentials user) {
        QuickUsers.add(server.url(), user);
    }

    int port() {
        return server.url().port();
    }

    /** A value for PINRELAY_DATABASE_URL. */
    String urlFor(String node, String host) {
        if (value("select 1 from pg_roles where rolname = '%s'", node) == null) {
            value("create role %s superuser login password '%s'", node, PASSWORD);
        }
        return "postgres://%s:%s@%s:%d/postgres".formatted(node, PASSWORD, host, port());
    }

    /** The nodes must have made their tables. */
    void startAudit() {
        server.sql(AUDIT);
    }

    public void assertNoStaleCommit() {
        assertThat(number("select count(*) from audit")).as("edits seen").isPositive();
        assertThat(column("select audit::text from audit where writer not in (home, current_user)"))
                .as("edits (account, writer, home, epoch) by a node that was not the home")
                .isEmpty();
    }

    /** The first value of the answer, or null. The arguments fill in the statement as for {@link String#format}. */
    public String value(String sql, Object... arguments) {
        return column(sql, arguments).stream().findFirst().orElse(null);
    }

    public long number(String sql, Object... arguments) {
        return Long.parseLong(value(sql, arguments));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public synchronized List<String> column(String sql, Object... arguments) {
        try (Statement statement = keptConnection().createStatement()) {
            var values = new ArrayList<String>();
            if (statement.execute(sql.formatted(arguments))) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    public Connection connect() throws SQLException {
        return server.connect();
    }

    /** Ends it at once, without a checkpoint and without waiting for its clients. */
    public void crash() throws IOException {
        ProcessHandle process = postmaster();
        Shell.signal("QUIT", process.pid());
        process.onExit().join();
    }

    /** The postmaster is first, so that it starts no other process meanwhile. */
    public void freeze() throws IOException {
        ProcessHandle postmaster = postmaster();
        signal("STOP", postmaster);
        frozen = Stream.concat(postmaster.children(), Stream.of(postmaster)).toList();
        frozen.forEach(process -> signal("STOP", process));
    }

    public void thaw() {
        frozen.forEach(process -> signal("CONT", process));
        frozen = List.of();
    }

    /** Does nothing if it runs. */
    public void start() {
        try {
            server.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private ProcessHandle postmaster() throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).getFirst()))
                .orElseThrow();
    }

    /** It may just have ended. */
    private static void signal(String signal, ProcessHandle process) {
        Shell.run("kill -%s %d || true".formatted(signal, process.pid()));
    }

    private Connection keptConnection() throws SQLException {
        if (kept == null || !kept.isValid(0)) {
            kept = connect();
        }
        return kept;
    }
}
