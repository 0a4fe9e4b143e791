package io.pinrelay.node.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running or finished process, and all that it has printed. */
public final class Program {
    /** Only a failing test waits this long. */
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Process process;
    private final Path output;

    Program(Process process, Path output) {
        this.process = process;
        this.output = output;
    }

    /** Writes all of its standard input. */
    public Program input(String text) throws IOException {
        try (var stdin = process.getOutputStream()) {
            stdin.write(text.getBytes(UTF_8));
        }
        return this;
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(output), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the output holds the pattern, and returns its last group. */
    public String awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex);
        await().dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(PATIENCE)
                .failFast(() -> assertThat(
                                process.isAlive() || pattern.matcher(output()).find())
                        .as("it ended without printing %s:%n%s", regex, output())
                        .isTrue())
                .untilAsserted(() -> assertThat(output()).containsPattern(pattern));
        Matcher found = pattern.matcher(output());
        assertThat(found.find()).isTrue();
        return found.group(found.groupCount());
    }

    /** Waits until a node has started. */
    public Endpoint endpoint() {
        return new Endpoint(
                "127.0.0.1",
                Integer.parseInt(awaitOutput("Plain .*?:(\\d+)")),
                Integer.parseInt(awaitOutput("TLS .*?:(\\d+)")));
    }

    /** Waits for exit status 0, and returns the output. */
    public String succeeds() throws InterruptedException {
        assertThat(exitStatus()).as(this::output).isZero();
        return output();
    }

    /** Waits for a failure that is told in a single line, and returns that. */
    public String failsInOneLine() throws InterruptedException {
        assertThat(exitStatus()).as(this::output).isNotZero();
        assertThat(output()).startsWith("pinrelay: ").hasLineCount(1);
        return output().strip();
    }

    /** SIGTERM, which must end a node cleanly. */
    public void stop() throws InterruptedException {
        process.destroy();
        assertThat(succeeds()).doesNotContain("Could not stop", "\tat ");
    }

    /** SIGKILL. */
    public void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    public int exitStatus() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS))
                .as(() -> "it is still running:\n" + output())
                .isTrue();
        return process.exitValue();
    }
}
