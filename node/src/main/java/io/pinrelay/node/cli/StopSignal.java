package io.pinrelay.node.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;

/** Turns SIGTERM and Ctrl-C into a request, so that the main thread can clean up and choose the exit status. */
final class StopSignal {
    private static final int GRACE_SECONDS = 19;
    private static final CompletableFuture<Integer> status = new CompletableFuture<>();

    private StopSignal() {}

    /** From now on, a signal completes the returned future, and the process lasts until {@link #exit}. */
    static CompletableFuture<Void> intercept() {
        CompletableFuture<Void> requested = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            requested.complete(null);
            Runtime.getRuntime()
                    .halt(status.orTimeout(GRACE_SECONDS, SECONDS)
                            .exceptionally(late -> giveUp())
                            .join());
        }));
        return requested;
    }

    static void exit(int code) {
        status.complete(code);
        System.exit(code);
    }

    private static int giveUp() {
        System.err.println("pinrelay: gave up on a clean stop; the next start picks up from the spool");
        return 1;
    }
}
