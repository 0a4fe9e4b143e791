package io.pinrelay.telemetry;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/** The worker thread that owns the journal. It works in the order of the calls. */
final class Disk {
    private final WorkerExecutor thread;

    Disk(Vertx vertx) {
        thread = vertx.createSharedWorkerExecutor("pinrelay-history-spool", 1);
    }

    <T> Future<T> call(Callable<T> work) {
        return thread.executeBlocking(work);
    }

    Future<Void> run(Runnable work) {
        return call(Executors.callable(work)).mapEmpty();
    }
}
