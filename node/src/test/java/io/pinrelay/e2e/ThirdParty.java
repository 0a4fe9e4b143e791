package io.pinrelay.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Somebody else's program, running beside a test. */
final class ThirdParty implements AutoCloseable {
    private final Process process;
    private final Path log;

    /** Keeps what it prints in the folder. */
    ThirdParty(ProcessBuilder command, Path folder) {
        try {
            log = Files.createTempFile(folder, "program", ".log");
            process = command.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for it to succeed, and gives what it printed. */
    String result() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!process.waitFor(1, TimeUnit.MINUTES) || process.exitValue() != 0) {
            close();
            throw new AssertionError("The program failed:\n" + output());
        }
        return output();
    }

    /** Adds what it printed to a failure. */
    void check(Runnable assertions) {
        try {
            assertions.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(e.getMessage() + "\nThe program printed:\n" + output(), e);
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
