package io.pinrelay.node.cli;

import picocli.CommandLine.Command;

@Command(name = "job")
final class JobCommand {}
