package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.backup.Backup;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Writes all data to one file, whether or not nodes are running.")
final class BackupCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", description = "Where to write it. It holds secrets, so only you can read it.")
    private Path file = Path.of("");

    @Override
    public void run() {
        if (file.toString().equals("-")) {
            throw new StartFailure("a backup cannot go to standard output: name a file");
        }
        requireDatabase();
        Backup.Summary backup = withUrl(url -> Backup.take(url, file, interrupted));
        out().println(String.format(
                Locale.ROOT, "Wrote %s: %,d rows in %,d bytes.", file, backup.rows(), backup.bytes()));
        if (!backup.busyNodes().isEmpty()) {
            out().println("It lacks what was still in the spools of " + String.join(", ", backup.busyNodes())
                    + ": for a running node, up to a minute of readings.");
        }
    }
}
