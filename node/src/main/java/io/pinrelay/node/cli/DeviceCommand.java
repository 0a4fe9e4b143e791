package io.pinrelay.node.cli;

import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.node.client.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "device", description = "Makes devices on a running node.", subcommands = DeviceCommand.Add.class)
final class DeviceCommand {
    @Command(name = "add", description = "Adds a device to an account, and prints the token for its firmware.")
    static final class Add extends ClientCommand implements Runnable {
        @Parameters(paramLabel = "NAME", arity = "0..1", description = "Default: ${DEFAULT-VALUE}.")
        private String name = "New device";

        @Option(
                names = "--dashboard",
                paramLabel = "NAME",
                description = "Made and activated if it is missing. Default: ${DEFAULT-VALUE}.")
        private String dashboard = "Devices";

        @Override
        public void run() {
            Settings settings = settings();
            Server server = server(Foundation.newVertx(), settings);
            String token = provision(server, settings, account -> account.addDevice(dashboard, name));
            out().println(token);
        }
    }
}
