package io.pinrelay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A process of the load generator in {@code bench/load}, with accounts of its own. Its apps stay logged in, over TLS,
 * until it is closed. A value that is lost or wrong ends it, and the part fails.
 */
final class Load implements AutoCloseable {
    /** What the generator is told to do for a time. */
    record Work(String command, int window, int rate) {
        static final Work LOGINS = new Work("logins", 0, 0);

        /** Each device sends this many values whenever its last have arrived. */
        static Work atATime(int window) {
            return new Work("relay", window, 0);
        }

        static Work perSecond(int rate) {
            return new Work("relay", 0, rate);
        }
    }

    /** The CPU time is the server's, for each value or login. */
    record Window(double perSecond, double cpuMicros, double p99Micros) {}

    /** Of a slice of warming up: below this the JIT compiler rests. */
    private static final double RESTING_SHARE = 0.03;

    private final Server server;
    private final Shape shape;
    private final Plan plan;
    private final Process process;
    private long count;

    /** The options are the generator's, and replace those for plain devices that send to apps. */
    Load(Lab lab, Server server, Shape shape, String... options) throws Exception {
        this.server = server;
        this.shape = shape;
        plan = lab.plan;
        List<String> roster = new ArrayList<>(List.of(shape.accounts() + " " + shape.devices()));
        for (Server.Tenant each : server.enrol(shape)) {
            roster.add("%d %s %s %s"
                    .formatted(each.number(), each.email(), each.secret(), String.join(" ", each.tokens())));
        }
        Path file = Files.write(Files.createTempFile(lab.folder, "roster", ".txt"), roster);
        List<String> command =
                new ArrayList<>(List.of("taskset", "-c", Lab.LOAD_CORE, Lab.tool("load"), file.toString()));
        command.addAll(List.of(
                "--device-protocol", server.protocol(),
                "--app-protocol", server.protocol(),
                "--device-port", "" + server.endpoint().plainPort(),
                "--app-port", "" + server.endpoint().tlsPort(),
                "--apps", "" + shape.apps(),
                "--pins", "" + shape.pins(),
                "--fields", "" + shape.fields(),
                "--field-bytes", "" + shape.fieldBytes()));
        command.addAll(List.of(options));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        lab.atEnd(this::close);
        answer();
    }

    static Load withTlsDevices(Lab lab, Server server, Shape shape) throws Exception {
        return new Load(
                lab,
                server,
                shape,
                "--device-tls",
                "1",
                "--device-port",
                "" + server.endpoint().tlsPort());
    }

    /** The first few devices are spread over all accounts. */
    void connect(int devices) throws IOException {
        ask("connect " + devices);
    }

    void connect() throws IOException {
        connect(shape.allDevices());
    }

    /** Returns when a node has taken all that was sent. */
    void disconnect() throws IOException {
        ask("disconnect");
    }

    /** Works in slices of this length, until one passes in which the server's JIT compiler rests. */
    void warmUp(Work work, double slice) throws IOException {
        for (double left = plan.longestWarmUp; left > 0; left -= slice) {
            double seconds = Math.min(slice, left);
            double before = server.compilerSeconds();
            measure(work, seconds);
            if (server.compilerSeconds() - before <= RESTING_SHARE * seconds) {
                return;
            }
        }
    }

    /** The window lasts until every value has arrived. */
    Window measure(Work work, double seconds) throws IOException {
        double before = server.cpuSeconds();
        JsonNode result = ask(work.command() + " " + seconds + " " + work.window() + " " + work.rate());
        double cpu = server.cpuSeconds() - before;
        long done = result.get("count").asLong();
        if (done == 0) {
            throw new IOException(server.name() + " got nothing done in " + seconds + " s");
        }
        count += done;
        return new Window(
                done / result.get("seconds").asDouble(),
                cpu * 1e6 / done,
                result.path("p99Micros").asDouble());
    }

    /** The values so far, with those of warming up. */
    long sent() {
        return count;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private JsonNode ask(String command) throws IOException {
        if (process.isAlive()) {
            process.outputWriter(UTF_8).append(command).append('\n').flush();
        }
        return answer();
    }

    private JsonNode answer() throws IOException {
        String line = process.inputReader(UTF_8).readLine();
        if (line == null || !line.startsWith("{")) {
            throw new IOException("The load of %s on %s failed: %s".formatted(shape, server.name(), line));
        }
        return Json.parse(line);
    }
}
