package io.pinrelay.node.cli;

import io.pinrelay.node.Satellite;
import picocli.CommandLine.Command;

@Command(name = "processor", description = "Stores the history that nodes publish on Kafka, without being a node.")
final class ProcessorCommand extends SatelliteCommand {
    ProcessorCommand() {
        super("processor", Satellite::processor);
    }
}
