package io.pinrelay.node.cli;

import picocli.CommandLine.Command;

@Command(name = "notify")
final class NotifyCommand {}
