package io.pinrelay.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Undoes a start, whole or partial, in reverse order. A step that fails or runs late does not hold up the rest. */
final class Teardown {
    private static final Logger log = LoggerFactory.getLogger(Teardown.class);

    private record Step(String name, AutoCloseable action) {}

    private final Deque<Step> steps = new ArrayDeque<>();

    synchronized <T extends AutoCloseable> T add(String name, T resource) {
        steps.push(new Step(name, resource));
        return resource;
    }

    void add(String name, int seconds, Supplier<Future<?>> stop) {
        add(name, () -> stop.get().await(seconds, SECONDS));
    }

    synchronized void run() {
        while (!steps.isEmpty()) {
            Step step = steps.pop();
            try {
                step.action().close();
            } catch (Exception e) {
                log.warn("Could not stop {} cleanly: {}", step.name(), Failures.reason(e));
            }
        }
    }
}
