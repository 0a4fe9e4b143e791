package io.pinrelay.node.local;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.EmbeddedPostgres;
import io.pinrelay.routing.NodeSummary;
import io.pinrelay.routing.Nodes;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The supervisor's share in the embedded Postgres that all nodes use. */
final class SharedPostgres implements Closeable {
    /** A single node's Postgres admits too few for three. */
    private static final int CONNECTIONS = 100;

    private final Vertx vertx;
    private final EmbeddedPostgres server;
    private final Database database;

    private SharedPostgres(Vertx vertx, Path folder) {
        this.vertx = vertx;
        server = EmbeddedPostgres.join(folder);
        database = new Database(vertx, server.url().connectOptions(), 1, Duration.ofSeconds(15));
    }

    static SharedPostgres start(Path folder) {
        SharedPostgres first = new SharedPostgres(Foundation.newVertx(), folder);
        if (first.hasRoom()) {
            return first;
        }
        // The limit changes only at a start.
        try (first) {
            first.database
                    .query("alter system set max_connections = " + CONNECTIONS, Tuple.tuple())
                    .await();
        } catch (IOException e) {
            throw Failures.of("cannot restart the embedded Postgres", e);
        }
        return new SharedPostgres(Foundation.newVertx(), folder);
    }

    /** It holds the password, so it must not go on a command line. */
    String url() {
        DatabaseUrl url = server.url();
        return "postgres://%s:%s@%s?sslmode=disable".formatted(url.user(), url.password(), url);
    }

    /** Blocks. If the server has died, it is started again first. */
    List<NodeSummary> nodes() throws IOException {
        server.revive();
        return new Nodes(database).list().await();
    }

    @Override
    public void close() throws IOException {
        try (server) {
            vertx.close().await();
        }
    }

    /** No answer counts as no, which leads to a clean stop. */
    private boolean hasRoom() {
        return database.query("select current_setting('max_connections')::int", Tuple.tuple())
                .map(rows -> rows.iterator().next().getInteger(0) >= CONNECTIONS)
                .otherwise(false)
                .await();
    }
}
