package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.EmbeddedPostgres;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A command that goes to the database, whether or not a node is running. */
abstract class DatabaseCommand extends BaseCommand implements Runnable {
    /** Completes at SIGTERM or Ctrl-C. Brief work ignores it, and the signal waits for that work. */
    final CompletableFuture<Void> interrupted = new CompletableFuture<>();

    final <T> T withDatabase(BiFunction<Vertx, Database, Future<T>> work) {
        requireDatabase();
        interceptSignals();
        try (Foundation foundation = new Foundation(settings())) {
            return work.apply(foundation.vertx(), foundation.database(1, Duration.ofSeconds(15)))
                    .recover(failure -> Future.failedFuture(
                            isRefusal(failure) ? failure : Failures.of("the database failed", failure)))
                    .await();
        }
    }

    /** For work on the database as it stands, without migrating it. */
    final <T> T withUrl(Function<DatabaseUrl, T> work, String... embeddedOptions) {
        Settings settings = settings();
        interceptSignals();
        if (settings.databaseUrl() != null) {
            return work.apply(settings.databaseUrl());
        }
        try (EmbeddedPostgres postgres = EmbeddedPostgres.join(settings.dataDir(), embeddedOptions)) {
            return work.apply(postgres.url());
        } catch (IOException e) {
            throw Failures.of("cannot stop the embedded Postgres", e);
        }
    }

    /** Run from the wrong folder, a command would otherwise make a second database and seem to succeed. */
    final void requireDatabase() {
        if (!hasDatabase()) {
            throw new StartFailure("there is no database in %s: start a node there first, or set %s"
                    .formatted(settings().dataDir(), Setting.DATA_DIR.variable()));
        }
    }

    final boolean hasDatabase() {
        Settings settings = settings();
        return settings.databaseUrl() != null
                || !Files.notExists(settings.dataDir().resolve("postgres"));
    }

    /** Where the data is kept, for messages. */
    final String destination() {
        Settings settings = settings();
        return settings.databaseUrl() == null
                ? "the data folder " + settings.dataDir()
                : "the database " + settings.databaseUrl();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Completing a future cannot fail.
    final void interceptSignals() {
        StopSignal.intercept().thenAccept(interrupted::complete);
    }

    private static boolean isRefusal(Throwable failure) {
        return failure instanceof Refusal || failure instanceof StartFailure;
    }
}
