package io.pinrelay.node.cli;

import picocli.CommandLine.Command;

@Command(name = "dns")
final class DnsCommand {}
