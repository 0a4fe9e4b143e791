package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** A command that goes to the database, whether or not a node is running. */
abstract class DatabaseCommand extends BaseCommand implements Runnable {
    /** Completes at SIGTERM or Ctrl-C. Brief work ignores it, and the signal waits for that work. */
    final CompletableFuture<Void> interrupted = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored") // Completing a future cannot fail.
    final <T> T withDatabase(BiFunction<Vertx, Database, Future<T>> work) {
        Settings settings = settings();
        // Run from the wrong folder, a command would otherwise make a second database and seem to succeed.
        if (settings.databaseUrl() == null && Files.notExists(settings.dataDir().resolve("postgres"))) {
            throw new StartFailure("there is no database in %s: start a node there first, or set %s"
                    .formatted(settings.dataDir(), Setting.DATA_DIR.variable()));
        }
        StopSignal.intercept().thenAccept(interrupted::complete);
        try (Foundation foundation = new Foundation(settings)) {
            return work.apply(foundation.vertx(), foundation.database(1, Duration.ofSeconds(15)))
                    .recover(failure -> Future.failedFuture(
                            isRefusal(failure) ? failure : Failures.of("the database failed", failure)))
                    .await();
        }
    }

    private static boolean isRefusal(Throwable failure) {
        return failure instanceof Refusal || failure instanceof StartFailure;
    }
}
