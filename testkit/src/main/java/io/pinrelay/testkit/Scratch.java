package io.pinrelay.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Folders for servers that outlive one test. A shell deletes them once the JVM has ended, however it ends: a hundred
 * databases take longer to delete than a test runner waits for an exit.
 */
public final class Scratch {
    private static final Scratch OF_THIS_JVM = new Scratch();

    private final Path root;

    @SuppressWarnings("UnusedVariable") // The shell waits for the end of its input, which this holds open.
    private final Process sweeper;

    private Scratch() {
        try {
            root = Files.createTempDirectory("pinrelay-test");
            sweeper = new ProcessBuilder("sh", "-c", "read -r nothing; rm -rf \"$0\"", root.toString())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path folder(String server) {
        try {
            return Files.createTempDirectory(OF_THIS_JVM.root, server);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
