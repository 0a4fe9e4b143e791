package io.pinrelay.node.cli;

import io.pinrelay.node.Satellite;
import picocli.CommandLine.Command;

@Command(name = "bridge", description = "Hands jobs to Sidekiq, without being a node.")
final class BridgeCommand extends SatelliteCommand {
    BridgeCommand() {
        super("bridge", Satellite::bridge);
    }
}
