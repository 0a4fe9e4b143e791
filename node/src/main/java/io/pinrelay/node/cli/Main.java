package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.protocol.Refusal;
import java.util.EnumMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
        name = "pinrelay",
        description = "Connects microcontrollers to phone dashboards. Without a command, runs a node.",
        footer = "%nEach of these settings is also an environment variable: --data-dir is PINRELAY_DATA_DIR.",
        abbreviateSynopsis = true,
        sortOptions = false,
        subcommands = {
            ServeCommand.class,
            ClusterCommand.class,
            NodeCommand.class,
            DnsCommand.class,
            ImportCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            UserCommand.class,
            DeviceCommand.class,
            HistoryCommand.class,
            SimulateCommand.class,
            NotifyCommand.class,
            JobCommand.class,
            ProcessorCommand.class,
            BridgeCommand.class,
            PrepareCommand.class
        })
public final class Main extends BaseCommand implements Runnable {
    public static void main(String[] arguments) {
        CommandLine commands = new CommandLine(new Main());
        addSharedOptions(commands);
        StopSignal.exit(commands.setExpandAtFiles(false)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setUsageHelpWidth(100)
                // A token or a password may start with a dash.
                .setAllowOptionsAsOptionParameters(true)
                .setUnmatchedOptionsAllowedAsOptionParameters(true)
                .setParameterExceptionHandler(Main::onBadUsage)
                .setExecutionExceptionHandler(Main::onFailure)
                .execute(arguments));
    }

    @Override
    public void run() {
        ServeCommand.serve(settings(), out());
    }

    /** The settings, with the flags from wherever on the line they stand. */
    static Settings settings(ParseResult line) {
        Map<Setting, String> flags = new EnumMap<>(Setting.class);
        for (ParseResult part = line; part != null; part = part.subcommand()) {
            for (Setting setting : Setting.values()) {
                if (part.hasMatchedOption(setting.flag())) {
                    flags.put(setting, part.matchedOptionValue(setting.flag(), ""));
                }
            }
        }
        return Settings.of(System.getenv(), flags);
    }

    /** Every command takes the settings, but only the top one lists them. */
    private static void addSharedOptions(CommandLine command) {
        for (Setting setting : Setting.values()) {
            command.getCommandSpec()
                    .addOption(OptionSpec.builder(setting.flag())
                            .type(String.class)
                            .paramLabel(setting.placeholder())
                            .description(setting.description())
                            .hidden(command.getParent() != null && !(command.getCommand() instanceof ServeCommand))
                            .build());
        }
        command.getCommandSpec()
                .mixinStandardHelpOptions(true)
                .version("Pinrelay " + Main.class.getPackage().getImplementationVersion());
        command.getSubcommands().values().forEach(Main::addSharedOptions);
    }

    private static int onBadUsage(ParameterException problem, String[] arguments) {
        CommandLine command = problem.getCommandLine();
        String complaint = problem.getMessage();
        if (problem instanceof UnmatchedArgumentException unmatched) {
            // What follows a mistyped flag may be a password.
            String first = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
            complaint = first.startsWith("-")
                    ? "unknown flag " + first
                    : command.getSubcommands().isEmpty() ? "too many arguments" : "unknown command " + first;
        }
        command.getErr()
                .printf(
                        "pinrelay: %s; see %s --help%n",
                        complaint, command.getCommandSpec().qualifiedName());
        return ExitCode.USAGE;
    }

    private static int onFailure(Exception failure, CommandLine command, ParseResult line) {
        if (failure instanceof StartFailure || failure instanceof Refusal || failure instanceof Database.NoAnswer) {
            command.getErr().println("pinrelay: " + Failures.reason(failure));
        } else {
            failure.printStackTrace(command.getErr());
        }
        command.getErr().flush();
        return ExitCode.SOFTWARE;
    }
}
