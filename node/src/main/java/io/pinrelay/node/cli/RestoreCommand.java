package io.pinrelay.node.cli;

import picocli.CommandLine.Command;

@Command(name = "restore")
final class RestoreCommand {}
