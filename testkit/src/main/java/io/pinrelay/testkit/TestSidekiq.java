package io.pinrelay.testkit;

import static io.pinrelay.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The real {@code sidekiq} program, running the example worker of {@code deploy/sidekiq}. */
public final class TestSidekiq implements AutoCloseable {
    private static final String WORKER =
            Path.of("../deploy/sidekiq/worker.rb").toAbsolutePath().toString();

    private final Path output = Scratch.folder("sidekiq").resolve("output");
    private final Process process;

    public TestSidekiq(TestRedis redis) {
        process = start(redis, output, "sidekiq", "-r", WORKER, "-c", "2");
    }

    /** Runs Ruby code that may use Sidekiq and the example's job classes, and gives what it prints. */
    public static String ruby(TestRedis redis, String code) {
        Path folder = Scratch.folder("ruby");
        Path output = folder.resolve("output");
        try {
            String script = Files.writeString(folder.resolve("script.rb"), code).toString();
            // The Redis gem would print a notice of deprecation for each job.
            Process ruby = start(redis, output, "ruby", "-W0", "-r", WORKER, script);
            if (ruby.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(read(output));
            }
            return read(output).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the worker has done at least so many jobs, and gives what it printed for each. */
    public List<JsonObject> awaitJobs(int count) {
        await().untilAsserted(() -> {
            if (done().size() < count) {
                throw new AssertionError("only " + done().size() + " jobs were done:\n" + read(output));
            }
        });
        return done();
    }

    public void freeze() {
        Shell.signal("STOP", process.pid());
    }

    public void thaw() {
        Shell.signal("CONT", process.pid());
    }

    private List<JsonObject> done() {
        return read(output)
                .lines()
                .filter(line -> line.startsWith("{") && line.endsWith("}"))
                .map(JsonObject::new)
                .toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static Process start(TestRedis redis, Path output, String... command) {
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().remove("REDIS_PROVIDER");
        builder.environment().put("REDIS_URL", redis.url());
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
