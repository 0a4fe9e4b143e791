package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.backup.Archive;
import io.pinrelay.node.backup.Manifest;
import io.pinrelay.node.backup.Restore;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Replaces all data with a backup's. Every node must be stopped.")
final class RestoreCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", description = "What pinrelay backup wrote.")
    private Path file = Path.of("");

    @Option(names = "--yes", description = "Replace existing data without asking.")
    private boolean yes;

    @Override
    public void run() {
        String target = destination();
        try (Archive archive = Archive.open(file)) {
            Manifest backup = archive.manifest();
            withUrl(
                    url -> {
                        Restore.run(archive, url, () -> confirm(target, backup), interrupted);
                        return url;
                    },
                    Restore.ROOM_FOR_LOCKS);
            out().println(String.format(
                    Locale.ROOT, "Restored %,d rows, as of %s, into %s.", backup.rows(), backup.takenAt(), target));
        } catch (IOException e) {
            throw Failures.of("cannot close " + file, e);
        }
    }

    @SuppressWarnings("SystemConsoleNull") // The launcher selects the console that is null without a terminal.
    private void confirm(String target, Manifest backup) {
        if (yes) {
            return;
        }
        Console console = System.console();
        if (console == null) {
            throw new StartFailure(target + " holds data, and there is no terminal to ask on: add --yes to replace it");
        }
        // Reading a line cannot be interrupted, so another thread does it.
        CompletableFuture<String> typed = CompletableFuture.supplyAsync(() -> console.readLine(
                "Replace all data in %s with the backup of %s? Type yes to go on: ", target, backup.takenAt()));
        Object answer = CompletableFuture.anyOf(interrupted, typed).join();
        if (!(answer instanceof String text && text.strip().equalsIgnoreCase("yes"))) {
            throw new StartFailure("nothing was replaced");
        }
    }
}
