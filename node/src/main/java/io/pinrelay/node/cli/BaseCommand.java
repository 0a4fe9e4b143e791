package io.pinrelay.node.cli;

import io.pinrelay.node.Settings;
import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command has at hand. */
abstract class BaseCommand {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    final Settings settings() {
        return Main.settings(spec.root().commandLine().getParseResult());
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
