package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.client.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The launcher does most of this command: it has the JVM record the training, and keeps the result. */
@Command(name = "prepare", description = "Makes the cache with which an installed Pinrelay starts twice as fast.")
final class PrepareCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        String folder = System.getProperty("pinrelay.training");
        if (folder == null) {
            throw new StartFailure("prepare must be the only word after pinrelay");
        }
        // Ctrl-C waits for the end, so that no Postgres is left behind.
        var _ = StopSignal.intercept();
        Training.play(Path.of(folder));
        return 0;
    }
}
