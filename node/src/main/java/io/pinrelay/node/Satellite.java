package io.pinrelay.node;

import io.pinrelay.core.StartFailure;
import java.time.InstantSource;
import java.util.function.Consumer;

/** One of a node's services in a process of its own, which serves no clients and keeps nothing on its disk. */
public final class Satellite implements AutoCloseable {
    private final Teardown teardown = new Teardown();

    public static Satellite processor(Settings settings, InstantSource clock) {
        return new Satellite(settings, clock, TelemetryWiring::startProcessor);
    }

    public static Satellite bridge(Settings settings, InstantSource clock) {
        return new Satellite(settings, clock, SidekiqWiring::startBridge);
    }

    private Satellite(Settings settings, InstantSource clock, Consumer<Assembly> start) {
        if (settings.databaseUrl() == null) {
            throw new StartFailure("set " + Setting.DATABASE_URL.variable() + " to the Postgres that the nodes use");
        }
        try {
            Foundation foundation = teardown.add("the database", new Foundation(settings));
            start.accept(new Assembly(settings, foundation, clock, teardown));
        } catch (Throwable e) {
            teardown.run();
            throw e;
        }
    }

    @Override
    public void close() {
        teardown.run();
    }
}
