package io.pinrelay.node.cli;

import picocli.CommandLine.Command;

@Command(name = "cluster")
final class ClusterCommand {}
