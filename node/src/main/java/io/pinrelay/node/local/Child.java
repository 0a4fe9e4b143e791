package io.pinrelay.node.local;

import static java.util.concurrent.CompletableFuture.anyOf;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import io.pinrelay.node.storage.EmbeddedPostgres;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/**
 * What runs in each node's process. It outlives no supervisor, not even a killed one: its standard input then ends, it
 * stops, and the last node to do so stops Postgres.
 */
public final class Child {
    /** Starts the line that tells the supervisor that the node serves. The certificate's fingerprint follows. */
    static final String READY = "ready ";

    private Child() {}

    public static void run(Settings settings, Path cluster, CompletableFuture<Void> stop, PrintWriter out) {
        CompletableFuture<Void> orphaned = CompletableFuture.runAsync(
                Child::awaitEndOfInput, Thread.ofPlatform().daemon()::start);
        EmbeddedPostgres share = EmbeddedPostgres.join(cluster);
        try (share;
                Node node = Node.start(settings, InstantSource.system())) {
            out.println(READY + node.fingerprint());
            CompletableFuture<Void> displaced =
                    node.displaced().toCompletionStage().toCompletableFuture();
            anyOf(stop, orphaned, displaced).join();
            if (displaced.isDone()) {
                throw new StartFailure("stopped, because another process has taken this node's place");
            }
        } catch (IOException e) {
            throw Failures.of("cannot stop the embedded Postgres", e);
        }
    }

    private static void awaitEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // That is an end too.
        }
    }
}
