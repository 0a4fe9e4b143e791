package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Endpoint;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running {@code mosquitto_pub} or {@code mosquitto_sub}, as Debian ships them. */
final class Mosquitto implements AutoCloseable {
    private final Process process;
    private final PrintStream input;
    private final BlockingQueue<String> output = new LinkedBlockingQueue<>();

    /** The options are separated by spaces. */
    Mosquitto(String program, Endpoint node, String token, String options) throws IOException {
        String command = "%s -h %s -p %d -u device -P %s %s";
        process = new ProcessBuilder(command.formatted(program, node.host(), node.plainPort(), token, options)
                        .split(" "))
                .redirectErrorStream(true)
                .start();
        input = new PrintStream(process.getOutputStream(), true, UTF_8);
        var reader = new Thread(() -> process.inputReader().lines().forEach(output::add));
        reader.setDaemon(true);
        reader.start();
    }

    void type(String line) {
        input.println(line);
    }

    /** The lines that it has printed so far. */
    List<String> printed() {
        return List.copyOf(output);
    }

    /** Ends its input, and gives its exit status. */
    int finish() throws InterruptedException {
        input.close();
        assertThat(process.waitFor(Endpoint.PATIENCE_MILLIS, TimeUnit.MILLISECONDS))
                .as("it has ended, after %s", output)
                .isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        // By its handle, which leaves the output open for the thread that reads it.
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
