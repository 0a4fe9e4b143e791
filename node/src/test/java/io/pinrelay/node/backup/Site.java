package io.pinrelay.node.backup;

import static io.pinrelay.testkit.Patience.await;

import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A node in this JVM, with a clock that stands still until a test moves it. */
final class Site implements AutoCloseable {
    static final Instant START = Instant.parse("2027-01-01T12:00:01Z");

    final Node node;
    private volatile Instant now;

    /** On the folder's embedded Postgres, unless the settings name another. */
    Site(Path dataFolder, Instant now, Map<String, String> settings) {
        this.now = now;
        Map<String, String> all = new HashMap<>(Map.of(
                "PINRELAY_DATA_DIR", dataFolder.toString(),
                "PINRELAY_BIND", "127.0.0.1",
                "PINRELAY_PORTS", "0",
                "PINRELAY_TLS_PORTS", "0",
                "PINRELAY_NODE", dataFolder.getFileName().toString(),
                "PINRELAY_REGISTRATION", "open",
                "PINRELAY_SIGNUP_RATE", "100000",
                "PINRELAY_MESSAGE_RATE", "1000000"));
        all.putAll(settings);
        node = Node.start(Settings.of(all), () -> this.now);
    }

    Site(Path dataFolder, Instant now, TestPostgres database) {
        this(dataFolder, now, Map.of("PINRELAY_DATABASE_URL", database.url()));
    }

    static DatabaseUrl url(TestPostgres database) {
        return DatabaseUrl.parse(database.url());
    }

    static Backup.Summary backUp(DatabaseUrl database, Path file) {
        return Backup.take(database, file, new CompletableFuture<>());
    }

    static void restore(Path file, DatabaseUrl database) {
        restore(file, database, () -> {}, new CompletableFuture<>());
    }

    static void restore(Path file, DatabaseUrl database, Runnable confirm, CompletableFuture<?> stop) {
        try (Archive archive = Archive.open(file)) {
            Restore.run(archive, database, confirm, stop);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Endpoint endpoint() {
        return new Endpoint("127.0.0.1", node.plainPort(), node.tlsPort());
    }

    void advance(Duration duration) {
        now = now.plus(duration);
    }

    void awaitTrue(String query) {
        try (Sql sql = new Sql(node.database(), new CompletableFuture<>())) {
            await().until(() -> sql.isTrue(query));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        node.close();
    }
}
