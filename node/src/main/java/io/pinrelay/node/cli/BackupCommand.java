package io.pinrelay.node.cli;

import picocli.CommandLine.Command;

@Command(name = "backup")
final class BackupCommand {}
