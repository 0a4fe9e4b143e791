package io.pinrelay.node.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** The sources and the build that are under test. */
public final class Checkout {
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static boolean prepared;

    private Checkout() {}

    /** The launcher's first run after a build makes its cache, which must not count in any test's wait or output. */
    public static synchronized void prepare() throws IOException {
        if (!prepared) {
            var builder = new ProcessBuilder(ROOT.resolve("pinrelay").toString(), "prepare").redirectErrorStream(true);
            builder.environment().keySet().removeIf(name -> name.startsWith("PINRELAY_"));
            Process launcher = builder.start();
            String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);
            assertThat(launcher.onExit().join().exitValue()).as("%s", output).isZero();
            prepared = true;
        }
    }
}
