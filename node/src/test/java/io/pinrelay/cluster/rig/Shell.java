package io.pinrelay.cluster.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
            assertThat(process.onExit().join().exitValue())
                    .as("%s%n%s", script, output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
