package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/** A real Redis on loopback that keeps nothing on disk. */
public final class RedisServer implements AutoCloseable {
    final int port = FreePorts.take(1);
    private Process process;

    /** Does nothing if it runs. */
    public void start() throws IOException {
        if (process != null && process.isAlive()) {
            return;
        }
        // Nodes in other namespaces reach it through address translation, which protected mode refuses.
        process = new ProcessBuilder(
                        "redis-server",
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        "" + port,
                        "--save",
                        "",
                        "--protected-mode",
                        "no")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        eventually(() -> assertThat(command("ping")).containsExactly("PONG"));
    }

    /** The lines of the answer. The words are quoted as for a shell. */
    public List<String> command(String words) {
        return Shell.run("redis-cli -p " + port + " " + words)
                .lines()
                .filter(line -> !line.isEmpty())
                .toList();
    }

    public void freeze() {
        Shell.run("kill -STOP " + process.pid());
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }
}
