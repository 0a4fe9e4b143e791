package io.pinrelay.node.local;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;

/** One run of a {@link Child}, as the supervisor sees it. All that it prints is passed on under its name. */
final class NodeProcess {
    /** Longer than a drain, and short enough to stop Postgres before a signal's own grace is over. */
    private static final int GRACE_SECONDS = 17;

    private final String name;
    private final Process process;
    private final PrintWriter out;
    private final CompletableFuture<String> ready = new CompletableFuture<>();
    private final CompletableFuture<Void> ended;

    NodeProcess(String name, ProcessBuilder command, PrintWriter out) {
        this.name = name;
        this.out = out;
        try {
            process = command.redirectErrorStream(true).start();
        } catch (IOException e) {
            throw Failures.of("cannot start " + name, e);
        }
        ended = CompletableFuture.runAsync(this::follow, Thread.ofPlatform().daemon()::start);
    }

    /** Gives the certificate's fingerprint once the node serves, and fails if it ends before that. */
    CompletableFuture<String> ready() {
        return ready;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Sends SIGTERM. A node that has not started yet has nothing to drain, and is killed. */
    CompletableFuture<Void> stop() {
        if (!ready.isDone()) {
            return kill();
        }
        // Through the handle, since the process would close its pipes too.
        process.toHandle().destroy();
        return ended.copy().orTimeout(GRACE_SECONDS, SECONDS).exceptionallyCompose(late -> kill());
    }

    /** Sends SIGKILL. */
    CompletableFuture<Void> kill() {
        process.toHandle().destroyForcibly();
        return ended;
    }

    private void follow() {
        process.inputReader().lines().forEach(line -> {
            if (line.startsWith(Child.READY)) {
                say("running as process " + process.pid());
                ready.complete(line.substring(Child.READY.length()));
            } else {
                say(line);
            }
        });
        int status = process.onExit().join().exitValue();
        say(status == 0 ? "stopped" : status > 128 ? "killed by signal " + (status - 128) : "failed");
        ready.completeExceptionally(new StartFailure(name + " did not start"));
    }

    private void say(String line) {
        out.println("%-4s | %s".formatted(name, line));
    }
}
