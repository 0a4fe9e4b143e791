package io.pinrelay.testkit;

import static io.pinrelay.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A redis-server process on loopback. It keeps on disk only what SAVE puts there, and returns on the same port. */
public final class TestRedis implements AutoCloseable {
    private final int port = FreePorts.take(1);
    private final Path folder = Scratch.folder("redis");
    private final String password;
    private @Nullable Process process;

    public TestRedis() {
        this("");
    }

    public TestRedis(String password) {
        this.password = password;
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    public int port() {
        return port;
    }

    public String url() {
        return "redis://" + (password.isEmpty() ? "" : ":" + password + "@") + "127.0.0.1:" + port;
    }

    /** Does nothing if it runs. */
    public TestRedis start() {
        if (process == null || !process.isAlive()) {
            // Nodes in other namespaces reach it through address translation, which protected mode refuses.
            process = spawn(new ProcessBuilder(
                            "redis-server",
                            "--bind",
                            "127.0.0.1",
                            "--port",
                            "" + port,
                            "--save",
                            "",
                            "--requirepass",
                            password,
                            "--protected-mode",
                            "no")
                    .directory(folder.toFile())
                    .redirectOutput(Redirect.DISCARD));
            await().pollInterval(Duration.ofMillis(20))
                    .ignoreExceptions()
                    .until(() -> command("ping").equals(List.of("PONG")));
        }
        return this;
    }

    /** The lines of the answer that are not empty. */
    public List<String> command(String... words) {
        List<String> line = new ArrayList<>(List.of("redis-cli", "-e", "-h", "127.0.0.1", "-p", "" + port));
        if (!password.isEmpty()) {
            line.addAll(List.of("--no-auth-warning", "-a", password));
        }
        line.addAll(List.of(words));
        return run(line).lines().filter(text -> !text.isEmpty()).toList();
    }

    public long number(String... words) {
        return Long.parseLong(command(words).get(0));
    }

    public void freeze() {
        Shell.signal("STOP", requireNonNull(process).pid());
    }

    public void thaw() {
        Shell.signal("CONT", requireNonNull(process).pid());
    }

    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        kill();
    }

    private static String run(List<String> line) {
        Process program = spawn(new ProcessBuilder(line).redirectErrorStream(true));
        try (var output = program.getInputStream()) {
            String text = new String(output.readAllBytes(), UTF_8);
            if (program.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(line + " failed: " + text);
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Process spawn(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
