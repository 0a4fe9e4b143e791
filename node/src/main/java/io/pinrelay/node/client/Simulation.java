package io.pinrelay.node.client;

import io.pinrelay.core.StartFailure;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import java.io.PrintWriter;
import java.util.List;

/** Plays devices on one event loop. One device tells all that it does; a fleet tells what it receives, and totals. */
public final class Simulation extends VerticleBase {
    private static final int REPORT_MILLIS = 5000;

    private final Server server;
    private final List<String> tokens;
    private final long intervalMillis;
    private final PrintWriter out;
    private final Promise<Void> ended = Promise.promise();
    private int online;
    private long readings;
    private String lastTrouble = "";

    public Simulation(Server server, List<String> tokens, long intervalMillis, PrintWriter out) {
        this.server = server;
        this.tokens = tokens;
        this.intervalMillis = intervalMillis;
        this.out = out;
    }

    @Override
    public Future<?> start() {
        for (int i = 0; i < tokens.size(); i++) {
            SimulatedDevice device = new SimulatedDevice(vertx, server, tokens.get(i), new Narrator(i + 1));
            // A thousand a second.
            vertx.setTimer(1L + i, timer -> device.start(intervalMillis));
        }
        if (isFleet()) {
            vertx.setPeriodic(REPORT_MILLIS, timer -> report());
        }
        return Future.succeededFuture();
    }

    /** Fails if the node does not know a token. Nothing else ends a simulation. */
    public Future<Void> ended() {
        return ended.future();
    }

    private boolean isFleet() {
        return tokens.size() > 1;
    }

    private void report() {
        out.printf("%d of %d devices online, %d readings sent%n", online, tokens.size(), readings);
    }

    private final class Narrator implements SimulatedDevice.Observer {
        private final int number;

        Narrator(int number) {
            this.number = number;
        }

        @Override
        public void online() {
            if (++online == tokens.size()) {
                lastTrouble = "";
                out.println((isFleet() ? "All " + online + " devices are connected to " : "Connected to ") + server);
            }
        }

        @Override
        public void offline(String reason, boolean wasOnline) {
            online -= wasOnline ? 1 : 0;
            if (!reason.equals(lastTrouble)) {
                out.println("Not connected to " + server + ", trying again: " + reason);
            }
            lastTrouble = reason;
        }

        @Override
        public void sent(String temperature, String humidity) {
            readings += 2;
            if (!isFleet()) {
                out.println("sent V0 = " + temperature + ", V1 = " + humidity);
            }
        }

        @Override
        public void received(String message) {
            out.println((isFleet() ? "device " + number + " received " : "received ") + message);
        }

        @Override
        public void unknownToken() {
            ended.tryFail(new StartFailure("the node does not know " + (isFleet() ? "token " + number : "this token")));
        }
    }
}
