package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.Shell;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One node of a {@link Cluster}. It keeps its data folder and its ports from one process to the next. */
public final class Member {
    private final String name;
    private final Installation installation;
    private final int clusterPort;
    private final List<Program> runs = new ArrayList<>();
    private Endpoint endpoint;
    private boolean frozen;

    Member(String name, String region, String address, Installation installation) {
        this.name = name;
        this.installation = installation;
        clusterPort = FreePorts.take(5);
        with("NODE", name)
                .with("REGION", region)
                .with("CLUSTER_ADDRESS", address + ":" + clusterPort)
                .listenAt(new Endpoint(address, clusterPort + 3, clusterPort + 4));
    }

    /** Sets where clients reach it from the next start. */
    public Member listenAt(Endpoint endpoint) {
        this.endpoint = endpoint;
        return with("BIND", endpoint.host()).with("PORTS", endpoint.plainPort()).with("TLS_PORTS", endpoint.tlsPort());
    }

    /** Sets a {@code PINRELAY_} variable for the next start. */
    public Member with(String setting, Object value) {
        installation.with("PINRELAY_" + setting, value);
        return this;
    }

    public String name() {
        return name;
    }

    public String address() {
        return endpoint.host();
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Path dataFolder() {
        return installation.dataFolder();
    }

    public int clusterPort() {
        return clusterPort;
    }

    public int busPort() {
        return clusterPort + 1;
    }

    public int tunnelPort() {
        return clusterPort + 2;
    }

    /** Starts the process, and does not wait for it. */
    public Program launch() throws IOException {
        runs.add(installation.run());
        return process();
    }

    /** Runs a command with this node's settings. */
    public Program command(String... words) throws IOException {
        return installation.run(words);
    }

    public Program process() {
        return runs.getLast();
    }

    public boolean isRunning() {
        return !runs.isEmpty() && process().isAlive();
    }

    public void awaitReady() {
        process().awaitOutput("Pinrelay is (running)");
        eventually(() -> assertThat(get("/readyz")).as("/readyz of " + name).isEqualTo(200));
    }

    public void awaitSpooled(double reading) {
        installation.awaitSpooled(reading);
    }

    /** The status of an HTTP request. */
    public int get(String path) {
        try (Socket socket = endpoint.plainSocket()) {
            socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: node\r\n\r\n").getBytes(US_ASCII));
            String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).readLine();
            assertThat(line).startsWith("HTTP/1.1 ");
            return Integer.parseInt(line.substring(9, 12));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** SIGTERM, after which it must end with status 0. */
    public void stop() throws InterruptedException {
        signal("TERM");
        process().succeeds();
    }

    public void kill() throws InterruptedException {
        if (isRunning()) {
            process().kill();
        }
        frozen = false;
    }

    public void freeze() {
        signal("STOP");
        frozen = true;
    }

    public void thaw() {
        if (frozen) {
            signal("CONT");
            frozen = false;
        }
    }

    public void signal(String signal) {
        Shell.signal(signal, process().pid());
    }

    /** All that its processes have printed. */
    String log() {
        return runs.stream().map(Program::output).collect(Collectors.joining("\n--- next process ---\n"));
    }

    void uninstall() {
        installation.close();
    }

    @Override
    public String toString() {
        return name;
    }
}
