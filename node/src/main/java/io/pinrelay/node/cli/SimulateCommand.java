package io.pinrelay.node.cli;

import io.pinrelay.core.Limits;
import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.node.client.Server;
import io.pinrelay.node.client.Simulation;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = {
            "Plays one device or thousands.",
            "Each sends a temperature on V0 and a humidity on V1, and prints what it receives. Without a token, the"
                    + " devices are made in an account, on dashboards named Simulator."
        })
final class SimulateCommand extends ClientCommand implements Runnable {
    private static final int MOST_DEVICES = Limits.DASHBOARDS * Limits.DEVICES;

    @Option(names = "--token", paramLabel = "TOKEN", split = ",", description = "Play the devices with these tokens.")
    private List<String> tokens = new ArrayList<>();

    @Option(names = "--devices", paramLabel = "N", description = "How many devices to make. Default: 1.")
    private @Nullable Integer devices;

    @Option(names = "--interval", paramLabel = "MS", description = "Time between readings. Default: ${DEFAULT-VALUE}.")
    private int intervalMillis = 1000;

    @Override
    public void run() {
        int count = devices == null ? 1 : devices;
        if (count < 1 || count > MOST_DEVICES) {
            throw new StartFailure(
                    "--devices must be from 1 to " + MOST_DEVICES + ", which is all that an account holds");
        }
        if (intervalMillis < 1) {
            throw new StartFailure("--interval must be at least 1");
        }
        if (devices != null && !tokens.isEmpty()) {
            throw new StartFailure("give --token or --devices, not both");
        }
        Settings settings = settings();
        Vertx vertx = Foundation.newVertx();
        Server server = server(vertx, settings);
        if (tokens.isEmpty()) {
            tokens = provision(server, settings, account -> account.simulatedDevices(count));
            if (count == 1) {
                out().println("The simulated device has the token " + tokens.get(0));
            }
        }
        Simulation simulation = new Simulation(server, tokens, intervalMillis, out());
        vertx.deployVerticle(simulation).compose(deployed -> simulation.ended()).await();
    }
}
