package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.node.legacy.LegacyFolder;
import io.pinrelay.node.legacy.LegacyImport;
import io.pinrelay.node.legacy.Report;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Brings in the data of another server, whether or not nodes are running.",
        subcommands = ImportCommand.Legacy.class)
final class ImportCommand {
    @Command(
            name = "legacy",
            description = "Imports a legacy Blynk server's accounts, tokens, dashboards, values and history."
                    + " It can be run again, also on a newer copy.")
    static final class Legacy extends DatabaseCommand {
        @Parameters(paramLabel = "DIR", description = "Its data folder, with the .user files. It is only read.")
        private Path folder = Path.of("");

        @Option(names = "--dry-run", description = "Report what would happen, and store nothing.")
        private boolean dryRun;

        @Override
        public void run() {
            Settings settings = settings();
            Report report = new Report(out(), interrupted::isDone);
            LegacyImport work = new LegacyImport(LegacyFolder.open(folder), settings.adminEmail(), report);
            out().println((dryRun ? "Trying out" : "Importing") + " " + folder + " into " + destination()
                    + (hasDatabase() ? "" : ", which has no database yet") + ".");
            if (dryRun && !hasDatabase()) {
                work.rehearse(null);
            } else {
                runOnDatabase(work);
            }
            if (report.leftBoardsOut() && !dryRun) {
                out().println(
                                "Some boards may be missing. Until an import has them all, an unknown token gets status 19"
                                        + " in place of 9, so that they keep trying.");
            }
            if (report.problems() > 0) {
                throw new StartFailure(Report.count(report.problems(), "problem") + ", listed above; "
                        + (dryRun ? "nothing was stored" : "the rest is imported"));
            }
            out().println(dryRun ? "All of it can be imported. Nothing was stored." : "All of it is imported.");
        }

        private void runOnDatabase(LegacyImport work) {
            interceptSignals();
            try (Foundation foundation = new Foundation(settings())) {
                Database database = foundation.database(1, Duration.ofSeconds(20));
                try {
                    if (dryRun) {
                        work.rehearse(database);
                    } else {
                        work.run(foundation.url(), database);
                    }
                } catch (StartFailure foreseen) {
                    throw foreseen;
                } catch (Exception e) {
                    throw Failures.of("the import was cut short, and can be run again", e);
                }
            }
        }
    }
}
