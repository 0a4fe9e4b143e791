package io.pinrelay.node.cli;

import io.pinrelay.node.Satellite;
import io.pinrelay.node.Settings;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** A command that runs one service in the foreground, until SIGTERM or Ctrl-C. */
abstract class SatelliteCommand extends BaseCommand implements Runnable {
    private final String name;
    private final BiFunction<Settings, InstantSource, Satellite> start;

    SatelliteCommand(String name, BiFunction<Settings, InstantSource, Satellite> start) {
        this.name = name;
        this.start = start;
    }

    @Override
    public final void run() {
        CompletableFuture<Void> stop = StopSignal.intercept();
        Satellite satellite = start.apply(settings(), InstantSource.system());
        try (satellite) {
            out().printf("The %s is running.%n", name).flush();
            stop.join();
        }
    }
}
