package io.pinrelay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;

public final class Shell {
    private Shell() {}

    /** Runs lines of bash, all of which must succeed, and returns what they print. */
    public static String run(String script) {
        try {
            Process process = new ProcessBuilder("bash", "-ec", script)
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new AssertionError(script + "\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A negative id means a whole process group. */
    public static void signal(String name, long pid) {
        run("kill -%s -- %d".formatted(name, pid));
    }
}
