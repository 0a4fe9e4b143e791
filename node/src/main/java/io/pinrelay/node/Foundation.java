package io.pinrelay.node;

import io.pinrelay.core.Capacity;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.EmbeddedPostgres;
import io.pinrelay.node.storage.Migrations;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.internal.VertxBootstrap;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a node and the commands that touch data both stand on: Vert.x, and a migrated database. */
public final class Foundation implements AutoCloseable {
    static final int LOOPS = Runtime.getRuntime().availableProcessors();

    /** Vert.x gives each verticle the next loop. With these to spare, no flush shares a loop with the relay. */
    private static final int SERVICE_LOOPS = 12;

    private static final Logger log = LoggerFactory.getLogger(Foundation.class);

    private final Teardown teardown = new Teardown();
    private final @Nullable EmbeddedPostgres embedded;
    private final DatabaseUrl url;
    private final PgConnectOptions server;
    private final Vertx vertx;

    public Foundation(Settings settings) {
        try {
            if (settings.databaseUrl() == null) {
                embedded = teardown.add("Postgres", EmbeddedPostgres.join(settings.dataDir()));
                url = embedded.url();
            } else {
                embedded = null;
                url = settings.databaseUrl();
            }
            Migrations.apply(url);
            server = url.settled().connectOptions();
            vertx = newVertx();
            teardown.add("the event loops", 2, vertx::close);
            warmUpDriver();
        } catch (Throwable e) {
            teardown.run();
            throw e;
        }
    }

    public static Vertx newVertx() {
        VertxOptions options = new VertxOptions()
                .setEventLoopPoolSize(LOOPS + SERVICE_LOOPS)
                .setWorkerPoolSize(4)
                .setInternalBlockingPoolSize(2)
                .setFileSystemOptions(
                        new FileSystemOptions().setFileCachingEnabled(false).setClassPathResolvingEnabled(false));
        // Left to look for service providers, Vert.x would load Hazelcast's, even on a node that is alone.
        return VertxBootstrap.create()
                .options(options)
                .transport(Transports.best(new Handshakes(Capacity.OF_THIS_PROCESS.strangers())))
                .serviceProviders(List.of())
                .init()
                .vertx();
    }

    public Vertx vertx() {
        return vertx;
    }

    public DatabaseUrl url() {
        return url;
    }

    /** A new pool, which closes with Vert.x. */
    public Database database(int connections, Duration timeout) {
        return new Database(vertx, server, connections, timeout);
    }

    /** Restarts the embedded Postgres if it has died, as it may when memory runs out. Blocks. */
    void revivePostgres() {
        try {
            if (embedded != null && embedded.revive()) {
                log.warn("The embedded Postgres had stopped, and was started again");
            }
        } catch (IOException e) {
            log.error("Cannot restart the embedded Postgres: {}", Failures.reason(e));
        }
    }

    @Override
    public void close() {
        teardown.run();
    }

    /** On a slow or busy machine, the first connection takes longer than the services wait for Postgres. They report what fails. */
    private void warmUpDriver() {
        Database patient = database(1, Duration.ofMinutes(1));
        patient.query("select $1::int", Tuple.of(1))
                .otherwiseEmpty()
                .eventually(patient::close)
                .await();
    }
}
